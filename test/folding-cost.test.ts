import { expect, test } from 'vitest';
import { fold } from '../src/languages/fold.ts';
import { layout } from '../src/languages/javascript/layout.ts';
import { outline } from '../src/languages/outline.ts';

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
