import { expect, test } from 'vitest';
import { loosenings } from '../../src/contract/config/loosening.ts';
import { severityOf } from '../../src/contract/config/waivers.ts';
import { DEFAULT_POLICY } from '../../src/core/policy.ts';
import { contractRepo, report, STUBBED } from './support.ts';

const lowered = (more = {}) =>
  contractRepo({ rules: { 'stub-prod': 'review' }, ...more }).write({ 'src/cart.ts': STUBBED });
const config = (rules) => ({ ...DEFAULT_POLICY.config, rules });

test('an item has its own key, and no say in the verdict', () => {
  const result = report(lowered(), '--strict');

  expect(result).toMatchObject({ schema: 1, status: 0, verdict: 'pass', findings: [] });
  expect(Object.keys(result.review[0])).toEqual(['rule', 'kind', 'file', 'line', 'message', 'fingerprint']);
  expect(result.gate('stub-prod').state).toBe('proven');
});

test('text shows it briefly, GitHub as a notice, and SARIF not at all', () => {
  const repo = lowered();
  const shown = (format) => repo.vigia(['check', '--format', format]).stdout;

  expect(shown('text')).toMatch(/^For review:\n· stub-prod +src\/cart\.ts:1 — .*\npass: no findings/);
  expect(shown('github')).toMatch(/^::notice file=src\/cart\.ts,line=1,title=For review/);
  expect(JSON.parse(shown('sarif')).runs[0].results).toEqual([]);
  repo.write(Object.fromEntries(Array.from({ length: 14 }, (_, n) => [`src/more${n}.ts`, STUBBED])));
  expect(shown('text')).toContain('and 5 more items');
});

test('a waived item is left out', () => {
  const waivers = [{ rule: 'stub-prod', file: 'src/cart.ts', reason: 'Known' }];

  expect(report(lowered({ waivers }))).toMatchObject({ findings: [], review: [] });
});

test.each([
  [{ 'r/k': 'error' }, 'error'],
  [{ r: 'review', 'r/k': 'warning' }, 'warning'],
  [{ r: 'warning' }, 'review'],
  [{ r: 'error' }, 'review'],
])('under %j a review kind is %s', (rules, severity) => {
  expect(severityOf(config(rules), { rule: 'r', kind: 'k' }, 'review')).toBe(severity);
});

test.each([
  ['warning', {}, { r: 'review' }, ['r lowered to the review list']],
  ['review', { 'r/k': 'error' }, {}, ['r/k lowered to the review list']],
  ['review', {}, { r: 'off' }, ['r turned off']],
  ['review', {}, { r: 'review' }, []],
] as const)('a %s kind going from %j to %j loosens: %j', (severity, before, after, messages) => {
  const found = loosenings(config(before), config(after), [{ rule: 'r', kind: 'k', severity }]);

  expect(found.map(({ message }) => message)).toEqual(messages);
});
