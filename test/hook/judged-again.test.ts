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
