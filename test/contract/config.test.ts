import { expect, test } from 'vitest';
import { parseConfig } from '../../src/contract/config/parse.ts';
import { ruleNames } from '../../src/contract/rules.ts';
import { DEFAULT_POLICY } from '../../src/core/policy.ts';
import { createRepo } from '../support/repo.ts';
import { BROKEN, FULL_CONFIG, json, report, SOUND } from './support.ts';

const parse = (text) => parseConfig(text, ruleNames());

test('an empty object means the defaults', () => {
  expect(parse('{}')).toEqual(DEFAULT_POLICY.config);
});

test('every key is read', () => {
  expect(parse(json(FULL_CONFIG))).toMatchObject(FULL_CONFIG);
});

test.each([
  ['{\n  "ignor": []\n}', '2:3: ignor is not a known key; did you mean "ignore"?'],
  ['{"rules": {"sintax": "off"}}', '1:12: rules.sintax is not a known rule; did you mean "syntax"?'],
  ['{"rules": {"obligation/unmt": "off"}}', 'did you mean "obligation/unmet"?'],
  ['{"rules": {"unmet": "off"}}', 'did you mean "obligation/unmet"?'],
  ['{"rules": {"syntax": "warn"}}', '1:22: rules.syntax cannot be "warn"; did you mean "warning"?'],
  ['{"rules": {"syntax": false}}', 'cannot be false; use one of error, warning, off'],
  ['{"rules": {"guard-off": "off"}}', 'rules.guard-off cannot be changed'],
  ['{"rules": []}', 'rules must be an object, not a list'],
  ['{"events": ["comit"]}', 'events[0] cannot be "comit"; did you mean "commit"?'],
  ['{"ignore": "dist"}', 'ignore must be a list, not "dist"'],
  ['{"ignore": ["!src"]}', "ignore[0] must start from the repository's root"],
  ['{"ignore": ["src\\\\old"]}', 'ignore[0] must use / between folders'],
  ['{"spec": "a/../../b"}', "spec must start from the repository's root"],
  ['{"waivers": [{"rule": "syntax", "file": "src/**", "reason": "r"}]}', 'not a glob'],
  ['{"ignore": [], "ignore": []}', 'ignore is given twice'],
  ['{"enforce": "true"}', 'enforce must be true or false, not "true"'],
  ['{"version": 2}', 'version must be 1, not 2'],
  ['{"boundaries": [{"from": ["a"], "deny": ["b"]}]}', '1:17: boundaries[0].reason is missing'],
  ['{"boundaries": [{"from": ["a"], "deny": ["b"], "reason": " "}]}', 'boundaries[0].reason must not be empty'],
  [
    '{"gates": [{"name": "a", "run": "x", "timout": 1}]}',
    'gates[0].timout is not a known key; did you mean "timeout"?',
  ],
  ['{"gates": [{"name": "syntax", "run": "x"}]}', 'gates[0].name is the name of a rule or of another gate'],
  ['{"waivers": [{"rule": "syntax", "reason": "r"}]}', 'waivers[0] needs "file"'],
  ['{"waivers": [{"rule": "sintax", "file": "a", "reason": "r"}]}', 'did you mean "syntax"?'],
  ['{"waivers": [{"fingerprint": "a", "reason": "r", "expires": "01/02/2027"}]}', 'expires must be a date such as'],
  ['{"waivers": [{"fingerprint": "a", "reason": "r", "expires": "2027-02-30"}]}', 'expires must be a date such as'],
  ['{"toolchain": {"mcp": {"a": {"url": "https://example.com"}}}}', 'needs "command", or "type" and "url"'],
  ['{"ignore": [],}', '1:15: JSON allows no comma after the last entry'],
  ['{ // why\n}', '1:3: JSON allows no comments'],
  ['{“ignore”: []}', 'only straight double quotes'],
  ['', 'the file is empty'],
  ['[]', 'the file must be an object, not a list'],
  ['null', 'the file must be an object, not null'],
])('%s is refused', (text, message) => {
  expect(() => parse(text)).toThrow(message);
});

test('every misspelt key is named at once', () => {
  expect(() => parse('{"ignor": [], "gate": []}')).toThrow(/"ignore"\?\n.*"gates"\?/);
});

test.each([
  { command: 'x', env: { API_TOKEN: 'hunter2' } },
  { command: 'x', args: ['--api-key=hunter2'] },
  { command: 'x', env: { DB: 'postgres://me:hunter2@db.example.com' } },
  { type: 'http', url: 'https://example.com', headers: { Authorization: 'Bearer hunter2' } },
])('a literal secret is refused without being repeated: %j', (server) => {
  const text = json({ toolchain: { mcp: { docs: server } } });

  expect(() => parse(text)).toThrow(/^(?!.*hunter2).*looks like a secret/);
  expect(parse(text.replace('hunter2', '${SECRET}')).toolchain.mcp.docs).toBeDefined();
});

test('a BOM, CRLF and tabs make no difference', () => {
  const repo = createRepo({ 'vigia.json': '\uFEFF{\r\n\t"ignore": ["legacy"]\r\n}\r\n' });

  expect(report(repo.write({ 'legacy/a.ts': BROKEN })).verdict).toBe('pass');
});

test.each([
  ['misspelt', '{"ignor": []}'],
  ['cut short', '{"ignore": ['],
  ['UTF-16', Buffer.from('\uFEFF{}', 'utf16le')],
])('a vigia.json that is %s never gives pass', (_name, content) => {
  const { status, stdout, stderr } = createRepo({ 'a.ts': SOUND, 'vigia.json': content }).vigia(['check']);

  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^vigia: vigia\.json[^\n]+\n$/);
});

test('a gate keeps its name and its waiver when a later rule is called the same', () => {
  const gates = ['secret', 'duplicate'].map((name) => ({ name, run: 'exit 1' }));
  const repo = createRepo({ 'vigia.json': json({ gates, waivers: [{ rule: 'duplicate', reason: 'Known' }] }) });
  const { status, stdout } = repo.write({ 'a.ts': SOUND }).vigia(['check']);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/gate +secret/)]);
  expect(repo.vigia(['waive', 'secret', '--reason', 'Known']).status).toBe(0);
  expect(repo.vigia(['check']).status).toBe(0);
});
