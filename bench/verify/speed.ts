// Times `verify` beside Vitest's own selection, on the uncommitted change of a real repository.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { present } from '../present.ts';
import { table } from '../table.ts';

const [cwd, rounds = '5'] = process.argv.slice(2);
if (!cwd) throw new Error('usage: tsx bench/verify/speed.ts REPO [ROUNDS]');
const verify = [join(import.meta.dirname, '../../bin/vigia.cjs'), 'verify'];
const CALLS = {
  'vitest run --changed --coverage': ['node_modules/vitest/vitest.mjs', 'run', '--changed', '--coverage'],
  'vigia verify --fresh': [...verify, '--fresh'],
  'vigia verify, with nothing new': verify,
  'An empty Node start': ['-e', '0'],
};

function millisecondsOf(args: string[]): number {
  const start = performance.now();
  const { status, stdout } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  if (status !== 0) throw new Error(`${args.join(' ')} exited with ${status}:\n${stdout}`);
  return performance.now() - start;
}

// The calls take turns, so that other load weighs on all alike. The first round only fills caches.
const times = Array.from({ length: Number(rounds) + 1 }, () => Object.values(CALLS).map(millisecondsOf)).slice(1);
const medians = Object.keys(CALLS).map((_, call) => {
  const sorted = times.map((round) => present(round[call])).sort((a, b) => a - b);
  return present(sorted[sorted.length >> 1]);
});
const [vitest = 0, fresh = 0, kept = 0, empty = 0] = medians;
console.log(
  table(
    ['Call', 'Median'],
    Object.keys(CALLS).map((name, call) => [name, `${medians[call]?.toFixed(0)} ms`]),
  ),
);
console.log(
  `\nverify takes ${(fresh / vitest).toFixed(2)} of Vitest's time, and with nothing new ${(kept / empty).toFixed(1)} empty starts.`,
);
