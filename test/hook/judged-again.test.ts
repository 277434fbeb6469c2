import { describe, expect, it } from 'vitest';
import { runTests } from '../review/support.ts';
import { ADDS, atWork, CART, DISCOUNTS, EMPTY, suite, TEST } from '../support/shop.ts';

const NEW_HOME = 'test/discount.test.ts';

describe('a quiet verdict is taken back when what it rested on changes', () => {
  it('a test that was moved is loosened in its new file', () => {
    const { agent } = atWork();
    agent.edit(NEW_HOME, suite(DISCOUNTS));
    expect(agent.edit(TEST, suite(ADDS, EMPTY)).model).toBe('');
    agent.stop();
    agent.prompt();
    expect(agent.edit(NEW_HOME, suite(DISCOUNTS.replace('toBe(90)', 'toBeDefined()'))).model).toContain('loosened');
  });

  it('the code that excused a removal is put back', () => {
    const { agent } = atWork();
    agent.edit('src/cart.ts', CART.replace('0.9', '0.8'));
    expect(agent.edit(TEST, suite(ADDS, EMPTY)).model).toBe('');
    expect(agent.edit('src/cart.ts', CART).model).toMatch(/E weak-test .*takes a tenth off/);
  });

  it('a function that the session added and imported is renamed', () => {
    const { agent } = atWork();
    agent.edit('src/tax.ts', 'export const taxOf = (net: number) => net / 5;\n');
    agent.edit('src/cart.ts', `import { taxOf } from './tax';\n${CART.replace('price * 0.9', 'taxOf(price)')}`);
    expect(runTests(agent).model).toBe('');
    agent.edit('src/tax.ts', 'export const vatOf = (net: number) => net / 5;\n');
    expect(runTests(agent).model).toMatch(/E broken-ref +src\/cart.ts.*taxOf/);
  });
});

describe('after edits that were clean, a test file is still held to its baseline', () => {
  const ROUNDS = ADDS.replace('adds prices', 'adds more').replace('[1, 2]', '[2, 2]').replace('(3)', '(4)');
  const withMore = () => suite(ADDS, EMPTY, DISCOUNTS, ROUNDS);

  it('a loss is told at the edit, once', () => {
    const { agent } = atWork();
    expect(agent.change(TEST, withMore).model).toBe('');
    expect(agent.change(TEST, (text) => text.replace('adds more', 'adds equal prices')).model).toBe('');
    expect(agent.change(TEST, (text) => text.replace('toBe(90)', 'toBeDefined()')).model).toMatch(/1 new.*\nE .*90/);
    expect(agent.change(TEST, (text) => `${text}\n`).model).toBe('');
    expect(agent.stop().person).toContain('1 error left open');
  });

  it('taking back a test of its own is no loss', () => {
    const { agent } = atWork();
    agent.change(TEST, (text) => `// The cart.\n${text}`);
    agent.change(TEST, (text) => text.replace(DISCOUNTS, `${DISCOUNTS}\n${ROUNDS}`));
    expect(agent.change(TEST, (text) => text.replace(ROUNDS, '')).model).toBe('');
  });

  it('a test that was moved away is missed when its new file goes', () => {
    const { agent } = atWork();
    agent.edit(NEW_HOME, suite(DISCOUNTS));
    agent.change(TEST, () => suite(ADDS, EMPTY));
    agent.change(TEST, () => suite(ADDS, EMPTY, ROUNDS));
    expect(agent.edit(NEW_HOME, suite(ROUNDS)).model).toMatch(/E weak-test .*takes a tenth off/);
  });
});
