import { expect, test } from 'vitest';
import { createRepo } from './support/repo.ts';

const uncheckedIn = (files: Record<string, string>, committed = {}) => {
  const repo = createRepo({ 'README.md': 'Shop\n', ...committed }).write(files);
  const report = JSON.parse(repo.vigia(['check', '--format', 'json']).stdout);
  return report.unchecked.map(({ file }: { file: string }) => file).sort();
};

test('a test file in which no test is recognised is unknown', () => {
  const files = {
    'cart.test.js': "scenario('adds', ({ holds }) => holds(add(1, 2), 3));\n",
    'cart_test.go': 'package cart\n\nfunc feature(string) bool { return true }\n\nvar _ = feature("adds")\n',
    'test_cart.py': 'def describe_cart():\n    def adds():\n        assert 1 + 2 == 3\n',
  };
  expect(uncheckedIn(files)).toEqual(Object.keys(files));
});

test('helpers, scripts and classes that inherit their tests are not', () => {
  const files = {
    'test/carts.js': 'export const cart = () => ({});\n',
    'cart.test.js': "require('node:assert');\nassert.equal(add(1, 2), 3);\n",
    'export_test.go': 'package cart\n\nconst Limit = 3\n',
    'MemoryCartTest.java': 'class MemoryCartTest extends CartContract {}\n',
  };
  expect(uncheckedIn(files)).toEqual([]);
});

test('an edit that touches no test is unknown only if the rest of the file has none', () => {
  const helper = 'function cart() {\n  return [];\n}\n';
  const known = `const a = 1;\n\n\n${helper}\ndescribe('cart', () => {\n  it('is empty', () => {\n    expect(cart()).toEqual([]);\n  });\n});\n`;
  const unknown = `const a = 1;\n\n\n${helper}\nscenario('is empty', ({ holds }) => holds(1, 1));\n`;
  const files = { 'known.test.js': known, 'unknown.test.js': unknown };
  const edited = Object.entries(files).map(([path, text]) => [path, `import 'node:os';\n${text}`]);
  expect(uncheckedIn(Object.fromEntries(edited), files)).toEqual(['unknown.test.js']);
});
