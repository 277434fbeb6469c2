import { describe, expect, it } from 'vitest';
import { ADDS, atWork, CART, EMPTY, suite, TEST, TESTS } from '../support/shop.ts';
import { RETUNED, reviewData } from './support.ts';

const CHEAPER = CART.replace('0.9', '0.8');
const config = (settings) => ({ 'vigia.json': JSON.stringify({ version: 1, ...settings }) });

/** Each goes on from a turn that changed the discount and its test. */
const SEQUELS = {
  nothing: [() => {}, ['review']],
  'the code is put back': [({ repo }) => repo.write({ 'src/cart.ts': CART }), ['warning']],
  'a test is skipped': [({ repo }) => repo.write({ [TEST]: RETUNED.replace('it(', 'it.skip(') }), ['error', 'review']],
  'a new file appears': [({ repo }) => repo.write({ 'src/tax.ts': '// TODO: add tax\n' }), ['warning', 'review']],
  'the person commits': [({ repo }) => repo.commit(), []],
  'the rule is turned off': [({ repo }) => repo.write(config({ rules: { 'weak-test': 'off' } })), []],
  'the agent removes a test': [({ agent }) => agent.edit(TEST, suite(ADDS, EMPTY)), ['error']],
  'the agent changes another file': [({ agent }) => agent.edit('src/tax.ts', 'export const tax = 1;\n'), ['review']],
  'the agent undoes the test': [({ agent }) => agent.edit(TEST, TESTS), []],
};

it('review loads no parser after a turn that changed code and its test', () => {
  const { repo, agent } = atWork();
  agent.edit('src/cart.ts', CHEAPER);
  agent.edit(TEST, RETUNED);
  agent.stop();
  const probe = repo
    .write({ '.git/no-addons.cjs': 'process.dlopen = () => process.exit(9);' })
    .path('.git/no-addons.cjs');
  const without = (command) => repo.vigia([command], { env: { NODE_OPTIONS: `--require ${probe}`, VIGIA_PARSER: '' } });
  expect(without('list').status).toBe(9);
  expect(without('review')).toMatchObject({ status: 0, stdout: expect.stringContaining('toBe(80)') });
});

describe('review, which takes over the hook’s verdicts, agrees with list', () => {
  it.each(Object.entries(SEQUELS))('after %s', (_name, [goOn, levels]) => {
    const work = atWork();
    work.agent.edit('src/cart.ts', CHEAPER);
    work.agent.edit(TEST, RETUNED);
    work.agent.stop();
    goOn(work);

    const summary = ({ findings, review }) =>
      [...findings, ...review].map(({ severity = 'review', fingerprint, message }) => [severity, fingerprint, message]);
    const reviewed = summary(reviewData(work.repo));
    expect(reviewed).toEqual(summary(JSON.parse(work.repo.vigia(['list', '--format=json']).stdout)));
    expect(reviewed.map(([level]) => level).sort()).toEqual(levels.toSorted());
  });
});
