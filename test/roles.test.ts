import { expect, test } from 'vitest';
import { isVendored } from '../src/core/roles.ts';
import { roleOf } from '../src/languages/roles.ts';

const ROLES = {
  test: [
    'src/cart.test.ts',
    'src/cart.spec.tsx',
    'src/cart.test-d.ts',
    'src/__tests__/cart.js',
    'cli/integration_test/env.go',
    'test.js',
    'test/cart.js',
    'test/support/carts.ts',
    'spec/cart.js',
    'cypress/e2e/cart.cy.ts',
    'cypress/support/commands.js',
    'examples/shop/cart.test.ts',
    'src/test/java/com/example/fixtures/CartTest.java',
    'src/integrationTest/java/shop/Checkout.java',
    'shop/CartTest.java',
    'tests/test_cart.py',
    'cart_test.go',
  ],
  source: [
    'src/cart.ts',
    'src/contest.ts',
    'src/hit-test.ts',
    'src/api/spec/cart.ts',
    'spec/openapi.json',
    'exams/Test.java',
    'src/main/java/shop/AbTest.java',
    'src/main/java/com/example/test/Test.java',
    'src/main/java/shop/examples/vendor/Cart.java',
  ],
  support: ['src/__mocks__/bank.ts', 'src/Cart.stories.tsx', 'examples/shop.ts', 'bench/cart.js', 'src/setupTests.ts'],
  fixture: [
    'test/fixtures/cart.test.ts',
    'src/__fixtures__/cart.ts',
    'testdata/cart.go',
    '_fixture/key.pem',
    'test_data/a.py',
    'src/test/resources/a.json',
  ],
};

test.for(Object.entries(ROLES))('finds the %s files', ([role, paths]) => {
  expect(paths.filter((path) => roleOf(path, []) !== role)).toEqual([]);
});

test('takes the configured tests, wherever they are', () => {
  expect(roleOf('fixtures/checks/cart.ts', ['**/checks/**'])).toBe('test');
});

test('tells vendored code from a package or module that is named vendor', () => {
  const vendored = ['vendor/lib/a.go', 'web/vendors/a.js', 'node_modules/a/a.test.js', 'public/app.min.js'];
  const own = ['src/main/java/shop/vendor/Vendor.java', 'src/vendor/vendor.test.ts', 'src/vendor.ts', 'src/min.js'];
  expect([...vendored, ...own].filter(isVendored)).toEqual(vendored);
});
