import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openJson } from '../../src/workspace/json-file.ts';
import { scratch } from '../support/repo.ts';

function fileWith(content) {
  const path = join(scratch(), 'settings.json');
  writeFileSync(path, content);
  return path;
}

function edited(content, edit, options = {}) {
  const path = fileWith(content);
  const file = openJson(path, options);
  edit(file);
  file.save();
  return readFileSync(path, 'utf8');
}

test.each([
  ['tabs', '{\n\t"a": [1, 2]\n}\n', '{\n\t"a": [1, 2],\n\t"b": {\n\t\t"c": true\n\t}\n}\n'],
  ['CRLF and a BOM', '\uFEFF{\r\n  "a": 1\r\n}', '\uFEFF{\r\n  "a": 1,\r\n  "b": {\r\n    "c": true\r\n  }\r\n}'],
  ['one line', '{ "a": 1 }', '{ "a": 1, "b": {"c":true} }'],
  ['an empty object', '{}\n', '{\n  "b": {\n    "c": true\n  }\n}\n'],
  ['a comment', '{\n "a": 1 // why\n}', '{\n "a": 1, // why\n "b": {\n  "c": true\n }\n}'],
])('adds to a file with %s in its own style, and removes without a trace', (_style, before, after) => {
  expect(edited(before, (file) => file.set(['b', 'c'], true), { comments: true })).toBe(after);
  expect(edited(after, (file) => file.remove(['b']), { comments: true })).toBe(before);
});

test('edits the one of two equal keys that a reader sees', () => {
  expect(edited('{"a": [1], "a": [2]}', (file) => file.append(['a'], 3))).toBe('{"a": [1], "a": [2, 3]}');
});

test('any edit means what it would mean on the parsed value', () => {
  const key = fc.constantFrom('a', 'b', 'c "d"');
  const value = fc.jsonValue({ maxDepth: 2 }).filter((json) => !JSON.stringify(json).includes('__proto__'));
  const indent = fc.constantFrom(0, 2, '\t');
  fc.assert(
    fc.property(fc.dictionary(key, value), indent, key, key, value, (start, space, setKey, removedKey, added) => {
      const expected = JSON.parse(JSON.stringify({ ...start, [setKey]: added, [removedKey]: undefined }));
      const text = edited(JSON.stringify(start, null, space), (file) => {
        file.set([setKey], added);
        file.remove([removedKey]);
      });
      expect(JSON.parse(text)).toEqual(expected);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([
  ['{\n  "a": 1,\n}', 'x.json:3:1: not valid JSON (a trailing comma before this bracket)'],
  ['{\r\n  // note\r\n}', 'x.json:2:3: not valid JSON (comments are not allowed)'],
  ['{"a": 1 "b": 2}', 'x.json:1:9: not valid JSON (comma expected)'],
  ['[]', 'x.json:1:1: expected a JSON object'],
  [Buffer.from('{"a": "é"}', 'latin1'), 'x.json is not UTF-8 text; save it as UTF-8'],
])('refuses %j', (content, message) => {
  expect(() => openJson(fileWith(content), { name: 'x.json' })).toThrow(message);
});

test('a linked dotfile stays a link, and its target keeps its mode', () => {
  const target = fileWith('{}');
  chmodSync(target, 0o660);
  const link = join(scratch(), 'link.json');
  symlinkSync(target, link);
  const file = openJson(link);
  file.set(['a'], 1);
  file.save();
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect(lstatSync(target).mode & 0o777).toBe(0o660);
  expect(JSON.parse(readFileSync(target, 'utf8'))).toEqual({ a: 1 });
  expect(readdirSync(dirname(target))).toEqual(['settings.json']);
});

test('a missing file is made only when there is something to write', () => {
  const path = join(scratch(), 'new/settings.json');
  const file = openJson(path);
  expect([file.save(), existsSync(path)]).toEqual([false, false]);
  file.append(['list'], 1);
  expect([file.save(), file.save()]).toEqual([true, false]);
  expect(readFileSync(path, 'utf8')).toBe('{\n  "list": [\n    1\n  ]\n}\n');
});
