// Plants broken references and copies in real repositories, with their honest twins, and counts what `check` says.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { share, table } from '../table.ts';
import { type Plant, plantsIn, textsIn } from './plants.ts';

const { values: options, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '10' },
    cli: { type: 'string', default: join(import.meta.dirname, '../../bin/vigia.cjs') },
  },
});
if (repositories.length === 0) {
  console.error('usage: planted.ts REPO… [--count N] [--cli FILE]');
  process.exit(2);
}

interface Finding {
  rule: string;
  kind: string;
  message: string;
}

/** Evenly spaced, so that a run is the same every time. */
function sample<T>(items: readonly T[], count: number): T[] {
  const step = Math.max(1, items.length / count);
  return Array.from({ length: Math.min(count, items.length) }, (_, index) => items[Math.floor(index * step)] as T);
}

function findingsOf({ edits }: Plant, root: string, rule: string): Finding[] {
  for (const [path, text] of Object.entries(edits)) writeFileSync(join(root, path), text);
  const { stdout } = spawnSync(process.execPath, [options.cli, 'check', '--format', 'json'], {
    cwd: root,
    encoding: 'utf8',
  });
  execFileSync('git', ['checkout', '--quiet', '.'], { cwd: root });
  execFileSync('git', ['clean', '--quiet', '--force'], { cwd: root });
  const counts = (finding: Finding) =>
    rule ? finding.rule === rule : /broken-ref|duplicate|new-dep/.test(finding.rule);
  return JSON.parse(stdout).findings.filter(counts);
}

const totals = new Map<string, { reported: number; planted: number }>();
for (const repository of repositories) {
  const root = mkdtempSync(join(tmpdir(), 'vigia-planted-'));
  execFileSync('git', ['clone', '--quiet', '--shared', repository, root]);
  for (const { kind, rule, isFault, plants } of plantsIn(textsIn(root))) {
    const name = `${isFault ? 'Fault' : 'Honest'}: ${kind}`;
    const total = totals.get(name) ?? { reported: 0, planted: 0 };
    totals.set(name, total);
    for (const plant of sample(plants, Number(options.count))) {
      const [finding] = findingsOf(plant, root, rule);
      total.planted++;
      total.reported += Number(finding !== undefined);
      if (isFault === !finding)
        console.log(`${basename(repository)}, ${kind}: ${plant.about}: ${finding?.message ?? 'missed'}`);
    }
  }
  rmSync(root, { recursive: true, force: true });
}
console.log(
  table(
    ['Change', 'Reported'],
    [...totals].map(([name, { reported, planted }]) => [name, share(reported, planted)]),
  ),
);
