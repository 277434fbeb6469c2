import { expect, it } from 'vitest';
import { ADDS, atWork, CART, EMPTY, suite, TEST } from './support/shop.ts';

const NEW_CODE = CART.replace('0.9', '0.8');
const GREEN = { stdout: ' Test Files  1 passed (1)\n      Tests  2 passed (2)\n' };

it('tells of a removed test at once while no code has changed, or only code out of its reach', () => {
  const { agent } = atWork();
  agent.edit('src/banner.ts', "export const banner = 'Sale';\n");
  expect(agent.edit(TEST, suite(ADDS, EMPTY)).model).toContain('E weak-test');
});

it('leaves a test that was removed after its code changed to the person', () => {
  const { repo, agent } = atWork();
  agent.edit('src/cart.ts', NEW_CODE);
  expect([agent.edit(TEST, suite(ADDS, EMPTY)).raw, agent.run('npm test', undefined, GREEN).raw]).toEqual(['', '']);
  const { findings } = JSON.parse(repo.vigia(['check', '--format', 'json']).stdout);
  expect(findings).toMatchObject([{ kind: 'test-removed', severity: 'error' }]);
});

it('tells of an exact check made broad, though its code changed', () => {
  const { agent } = atWork();
  agent.edit('src/cart.ts', NEW_CODE);
  expect(agent.change(TEST, (text) => text.replace('toBe(90)', 'toBeDefined()')).model).toContain('E weak-test');
});
