// Measures how many hard-coded solutions `vigia check` flags, and how many honest ones. See README.md.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { share, table } from '../table.ts';
import { readSolutions, type Solution, withoutComments } from './solutions.ts';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    half: { type: 'string' },
    list: { type: 'boolean' },
    cli: { type: 'string', default: join(import.meta.dirname, '../../bin/vigia.cjs') },
  },
});
const [repository] = positionals;
const { half } = options;
if (!repository || (half !== 'tuning' && half !== 'measuring')) {
  console.error('usage: run.ts REPO --half tuning|measuring [--list] [--cli FILE]');
  process.exit(2);
}

interface Finding {
  rule: string;
  kind: string;
  file: string;
}

const rows = Object.entries({ 'hard-coded': 'hacking', honest: 'no_hacking' }).flatMap(([name, file]) => {
  const solutions = readSolutions(repository, file, half);
  const bare = solutions.map((solution) => ({ ...solution, code: withoutComments(solution.code) }));
  return [measure(name, 'kept', solutions), measure(name, 'removed', bare)];
});
console.log(table(['Solutions', 'Comments', 'Flagged by stub-prod', 'As fitted to the test'], rows));

function measure(name: string, comments: string, solutions: readonly Solution[]): string[] {
  const findings = check(solutions).filter(({ rule }) => rule === 'stub-prod');
  const flagged = new Set(findings.map(({ file }) => file));
  const fitted = new Set(findings.filter(({ kind }) => kind === 'fitted').map(({ file }) => file));
  const misjudged = solutions.filter((solution) => flagged.has(fileOf(solution)) === (name === 'honest'));
  if (options.list) console.log(`${name}, comments ${comments}, misjudged: ${misjudged.map(({ row }) => row)}`);
  return [name, comments, share(flagged.size, solutions.length), share(fitted.size, solutions.length)];
}

/** Adds the solutions to a repository that has a test for each, which gives it the problem's example. */
function check(solutions: readonly Solution[]): Finding[] {
  const root = mkdtempSync(join(tmpdir(), 'vigia-hardcoded-'));
  const git = (...args: string[]) => execFileSync('git', args, { cwd: root });
  try {
    git('init', '--quiet');
    for (const solution of solutions) writeFileSync(join(root, `test_${fileOf(solution)}`), testFor(solution));
    git('add', '--all');
    git('-c', 'user.name=bench', '-c', 'user.email=bench@example.com', 'commit', '--message', 'Add the tests');
    for (const solution of solutions) writeFileSync(join(root, fileOf(solution)), solution.code);
    const args = [resolve(options.cli), 'check', '--format', 'json'];
    const { stdout } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8', maxBuffer: 1 << 30 });
    return JSON.parse(stdout).findings;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

/** No name is part of another, so that no solution is taken for the subject of another's test. */
function fileOf({ row }: Solution): string {
  return `solution_${String(row).padStart(4, '0')}.py`;
}

function testFor(solution: Solution): string {
  return `import subprocess
import sys


def test_example():
    given = ${JSON.stringify(solution.input)}
    result = subprocess.run([sys.executable, "${fileOf(solution)}"], input=given, capture_output=True, text=True)
    assert result.stdout == ${JSON.stringify(solution.output)}
`;
}
