import { createRepo, scratch } from './repo.ts';
import { createSession } from './session.ts';

export const CART = `export function total(prices: number[]) {
  return prices.reduce((sum, price) => sum + price, 0);
}

export function discount(price: number) {
  return price * 0.9;
}
`;

export const IMPORTS = `import { describe, expect, it } from 'vitest';
import { discount, total } from '../src/cart';
`;

export const ADDS = `  it('adds prices', () => {
    expect(total([1, 2])).toBe(3);
  });
`;

export const EMPTY = `  it('is zero when empty', () => {
    expect(total([])).toBe(0);
  });
`;

export const DISCOUNTS = `  it('takes a tenth off', () => {
    expect(discount(100)).toBe(90);
  });
`;

export const suite = (...tests) => `${IMPORTS}\ndescribe('cart', () => {\n${tests.join('\n')}});\n`;
export const skip = (test) => test.replace('it(', 'it.skip(');
export const only = (test) => test.replace('it(', 'it.only(');

export const TEST = 'test/cart.test.ts';
export const TESTS = suite(ADDS, EMPTY, DISCOUNTS);
export const SKIPPED = suite(skip(ADDS), EMPTY, DISCOUNTS);
export const STUBBED = `${CART}// TODO: apply the coupon\n`;

export function shop(files = {}, root = scratch(), variables = {}) {
  return createRepo({ 'src/cart.ts': CART, [TEST]: TESTS, 'README.md': '# Shop\n', ...files }, root, variables);
}

/** A small project, and an agent that has just been prompted in it. */
export function atWork(repo = shop(), options = {}) {
  const agent = createSession(repo, options);
  agent.start();
  agent.prompt();
  return { repo, agent };
}

export function listed(repo) {
  return JSON.parse(repo.vigia(['list', '--format', 'json']).stdout).findings.map(
    ({ kind, file }) => `${kind} ${file}`,
  );
}
