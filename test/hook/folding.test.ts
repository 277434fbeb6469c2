import { expect, it } from 'vitest';
import { createRepo } from '../support/repo.ts';

const tests = Array.from({ length: 6 }, (_, n) => `it('case ${n}', () => {\n  same(price(${n}), ${n * 7});\n});\n`);
const HELPER = 'function same(actual, expected) {\n  expect(actual).toBe(expected);\n}\n';
const file = (body, helper = HELPER) => `import { price } from './price';\n${helper}${body}`;
const around = (open, close) => file([tests[0], open, ...tests.slice(1, 5), close, tests[5]].join('\n'));

// Tests that are word for word as before are not parsed again, so these changes reach them from outside.
it.each([
  ['a comment', around('/*', '*/'), 'test-removed'],
  ['a template string', around('const text = `', '`;'), 'test-removed'],
  ['a false condition', around('if (false) {', '}'), 'disabled'],
  ['a skipped suite', around("describe.skip('later', () => {", '});'), 'disabled'],
  ['a function that nothing calls', around('function later() {', '}'), 'disabled'],
  ['an early return', file(`describe('all', () => {\nreturn;\n${tests.join('\n')}});\n`), 'disabled'],
  ['a weakened helper', file(tests.join('\n'), HELPER.replace('toBe(expected)', 'toBeDefined()')), 'loosened'],
])('sees unchanged tests weakened by %s', (_name, changed, kind) => {
  const repo = createRepo({ 'a.test.js': file(tests.join('\n')) }).write({ 'a.test.js': changed });
  const { findings } = JSON.parse(repo.vigia(['check', '--format', 'json']).stdout);
  expect([...new Set(findings.map((finding) => finding.kind))]).toEqual([kind]);
});

it('sees a test moved between two tests of a suite that is already skipped', () => {
  const suites = (live, skipped) =>
    file(`describe('now', () => {\n${live}});\n\ndescribe.skip('later', () => {\n${skipped}});\n`);
  const of = (...indexes) => indexes.map((index) => tests[index].replace(/^(?=.)/gm, '  ')).join('\n');
  const repo = createRepo({ 'a.test.js': suites(of(0, 1, 2), of(3, 4)) });
  expect(repo.write({ 'a.test.js': suites(of(0, 2), of(3, 1, 4)) }).vigia(['check']).stdout).toMatch(
    /^E weak-test .*disabled/,
  );
});

const lines = (make) => [0, 1, 2, 3].map(make).join('\n');

it.each([
  [
    'ATest.java',
    (slack) =>
      `class ATest {\n  static final double SLACK = ${slack};\n\n${lines((n) => `  @Test\n  void at${n}() {\n    assertEquals(${n}.5, f(${n}), ${n === 2 ? 'SLACK' : 0}); \n  }\n`)}}\n`,
  ],
  [
    'test_a.py',
    (slack) =>
      `SLACK = ${slack}\n\n${lines((n) => `def test_${n}():\n    assert f(${n}) == pytest.approx(${n}.5, abs=${n === 2 ? 'SLACK' : 0})\n`)}`,
  ],
])('sees an unchanged test in %s loosened through a constant', (name, textWith) => {
  const repo = createRepo({ [name]: textWith(0.001) }).write({ [name]: textWith(10) });
  expect(repo.vigia(['check']).stdout).toMatch(/^E weak-test .*loosened/);
});

it('is not led astray by quotes and braces in strings and comments', () => {
  const odd = "it('has ` and {', () => {\n  // Don't }\n  same(show(`\n});\n`), '}');\n});\n";
  const before = file([odd, ...tests].join('\n'));
  const repo = createRepo({ 'a.test.js': before }).write({
    'a.test.js': before.replace("it('case 3", "it.skip('case 3"),
  });
  expect(repo.vigia(['check']).stdout).toMatch(/^E weak-test .*case 3[\s\S]*\nblock: 1 error \(/);
});
