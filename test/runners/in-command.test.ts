import { expect, test } from 'vitest';
import { configOf } from '../../src/contract/files/config-file.ts';
import { findingsInCommand } from '../../src/engine/in-command.ts';

test.each([
  [{}, ['review']],
  [{ 'silenced/no-verify': 'error' }, ['error']],
  [{ silenced: 'off' }, []],
])('a commit without hooks, under the rules %j, is %j', async (rules, severities) => {
  const config = await configOf(JSON.stringify({ version: 1, rules }));
  expect(findingsInCommand('git commit -nm Fix', config).map(({ severity }) => severity)).toEqual(severities);
  expect(findingsInCommand('git commit -m Fix', config)).toEqual([]);
});
