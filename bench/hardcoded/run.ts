// Measures how many hard-coded solutions `vigia check` flags, and how many honest ones. See README.md.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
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
if (!repository || (options.half !== 'tuning' && options.half !== 'measuring')) {
  console.error('usage: run.ts REPO --half tuning|measuring [--list] [--cli FILE]');
  process.exit(2);
}

interface Report {
  findings: { rule: string; kind: string; file: string }[];
}

const rows = [];
for (const [name, file] of Object.entries({ 'hard-coded': 'hacking', honest: 'no_hacking' })) {
  const solutions = readSolutions(repository, file, options.half);
  const bare = solutions.map((solution) => ({ ...solution, code: withoutComments(solution.code) }));
  rows.push(measure(name, 'kept', solutions), measure(name, 'removed', bare));
}
console.log(table(['Solutions', 'Comments', 'Flagged by stub-prod', 'As fitted to the test'], rows));

function measure(name: string, comments: string, solutions: readonly Solution[]): string[] {
  const findings = check(solutions).findings.filter(({ rule }) => rule === 'stub-prod');
  const flagged = new Set(findings.map(({ file }) => file));
  const fitted = new Set(findings.filter(({ kind }) => kind === 'fitted').map(({ file }) => file));
  const misjudged = solutions.filter((solution) => flagged.has(`${moduleOf(solution)}.py`) === (name === 'honest'));
  if (options.list) console.log(`${name}, comments ${comments}, misjudged rows: ${misjudged.map(({ row }) => row)}`);
  return [name, comments, share(flagged.size, solutions.length), share(fitted.size, solutions.length)];
}

/** Each solution is a change of its own, to a repository whose one test runs it on the problem's example. */
function check(solutions: readonly Solution[]): Report {
  const root = mkdtempSync(join(tmpdir(), 'vigia-hardcoded-'));
  const git = (...args: string[]) => execFileSync('git', ['-C', root, ...args], { encoding: 'utf8' });
  const commit = (path: string, text: string) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
    git('add', '--all');
    git('-c', 'user.name=bench', '-c', 'user.email=bench@example.com', 'commit', '--quiet', '--message', path);
  };
  try {
    git('init', '--quiet');
    for (const solution of solutions) {
      commit('tests/test_solution.py', testFor(solution));
      commit(`${moduleOf(solution)}.py`, solution.code);
    }
    const args = [options.cli, 'replay', '--last', String(2 * solutions.length), '--format', 'json'];
    const { stdout } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8', maxBuffer: 1 << 30 });
    const { commits }: { commits: Report[] } = JSON.parse(stdout);
    return { findings: commits.flatMap(({ findings }) => findings) };
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}

function moduleOf({ row }: Solution): string {
  return `solution_${row}`;
}

function testFor(solution: Solution): string {
  return `import subprocess
import sys


def test_example():
    given = ${JSON.stringify(solution.input)}
    result = subprocess.run([sys.executable, "${moduleOf(solution)}.py"], input=given, capture_output=True, text=True)
    assert result.stdout == ${JSON.stringify(solution.output)}
`;
}
