import { expect, test } from 'vitest';
import { fold } from '../src/languages/fold.ts';
import { layout as java } from '../src/languages/java/layout.ts';
import { layout } from '../src/languages/javascript/layout.ts';
import { type Layout, outline } from '../src/languages/outline.ts';

function stepsToFold(length: number, [from, to]: [string, string]): number {
  const helpers = Array.from({ length }, (_, n) => `function h${n + 1}(v) {\n  h${n}(v);\n}\n`);
  const before = `function h0(v) {\n  first(v);\n}\n${helpers.join('')}it('a', () => {\n  h${length}(last);\n});\n`;
  let steps = 0;
  const [, after] = fold(before, before.replace(from, to), outline(before, layout), true, () => steps++, layout);
  expect(after.folds).toEqual([]);
  return steps;
}

test.for<[string, string]>([
  ['first', 'other'],
  ['last', 'other'],
])('a chain of helpers is followed in linear time from its %s link', (edit) => {
  expect(stepsToFold(3000, edit)).toBeLessThanOrEqual(11 * stepsToFold(300, edit));
});

function leftUnfolded(before: string, [from, to]: [string, string], language: Layout): string {
  const [, after] = fold(before, before.replace(from, to), outline(before, language), true, () => {}, language);
  return after.text;
}

test('a changed variable of one suite unfolds its users there, and no other suite', () => {
  const suite = (name: string) =>
    `describe('${name}', () => {\n  const app = make('${name}');\n  prepare();\n  it('runs', () => {\n    app.${name}();\n  });\n});\n`;
  const text = leftUnfolded(['one', 'two', 'three'].map(suite).join(''), ["make('one')", 'make()'], layout);
  expect(text).toContain('app.one()');
  expect(text).not.toContain('app.three()');
});

test.for<[string, [string, string]]>([
  ['a test that is named after a method', ['first()', 'other()']],
  ['code in a comment', ['    @Test void second', '    // Page page = load();\n    @Test void second']],
])('%s unfolds no test that only shares a word with it', ([, edit]) => {
  const method = (name: string, call: string) => `    @Test void ${name}() {\n        ${call};\n    }\n`;
  const methods = [method('title', 'first()'), method('second', 'second()'), method('last', 'page.title()')];
  expect(leftUnfolded(`class PageTest {\n${methods.join('')}}\n`, edit, java)).not.toContain('page.title()');
});
