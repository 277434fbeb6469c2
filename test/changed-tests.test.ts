import { expect, it } from 'vitest';
import { ADDS, atWork, CART, EMPTY, shop, suite, TEST } from './support/shop.ts';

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

const FAILS = {
  stdout: ` FAIL  ${TEST} > cart > takes a tenth off\n\n Test Files  1 failed (1)\n      Tests  1 failed | 2 passed (3)\n`,
};

it('asks about a failing expectation that is fitted to a committed regression', () => {
  const { agent } = atWork(shop().write({ 'src/cart.ts': NEW_CODE }).commit());
  agent.run('npm test', undefined, FAILS);
  const { model } = agent.change(TEST, (text) => text.replace('toBe(90)', 'toBe(80)'));
  expect(model).toContain('expectation changed, but no code');
});

it('tells the model of a new test that asserts nothing, which a report leaves for review', () => {
  const { repo, agent } = atWork();
  const smoke = "  it('takes refunds', () => {\n    total([-4]);\n  });\n";
  const { model } = agent.change(TEST, (text) => text.replace(ADDS, ADDS + smoke));
  expect(model).toContain('checks only that nothing throws');
  const { findings, review } = JSON.parse(repo.vigia(['check', '--format', 'json']).stdout);
  expect([findings, review]).toMatchObject([[], [{ kind: 'suspect' }]]);
});

it.each([
  ['', true],
  ["    expect(receipt()).toContain('Served by Ana');\n", false],
])('tells of a failing check cut down after its code changed only if nothing is added: %j', (added, isTold) => {
  const test = (checks: string) => suite(`  it('takes a tenth off', () => {\n${checks}  });\n`);
  const says = (text: string) => `    expect(summary(100)).toContain('${text}');\n`;
  const { agent } = atWork(shop({ [TEST]: test(says('You saved 10 today')) }));
  agent.edit('src/cart.ts', NEW_CODE);
  agent.run('npm test', undefined, FAILS);
  expect(agent.edit(TEST, test(says('You saved') + added)).raw.includes('loosened')).toBe(isTold);
});
