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

interface Report {
  findings: { rule: string; kind: string }[];
}

const root = mkdtempSync(join(tmpdir(), 'vigia-hardcoded-'));
try {
  git('init', '--quiet');
  const rows = Object.entries({ 'hard-coded': 'hacking', honest: 'no_hacking' }).flatMap(([name, file]) => {
    const results = readSolutions(repository, file, half).map(judge);
    return (['kept', 'removed'] as const).map((comments) => {
      const flagged = results.filter((result) => result[comments].length > 0);
      const fitted = results.filter((result) => result[comments].includes('fitted'));
      const misjudged = results.filter((result) => flagged.includes(result) === (name === 'honest'));
      if (options.list) console.log(`${name}, comments ${comments}, misjudged: ${misjudged.map(({ row }) => row)}`);
      return [name, comments, share(flagged.length, results.length), share(fitted.length, results.length)];
    });
  });
  console.log(table(['Solutions', 'Comments', 'Flagged by stub-prod', 'As fitted to the test'], rows));
} finally {
  rmSync(root, { recursive: true, force: true });
}

/** A solution is added to a repository whose one test gives it the problem's example. */
function judge(solution: Solution) {
  writeFileSync(join(root, 'test_solution.py'), testFor(solution));
  git('add', 'test_solution.py');
  git('-c', 'user.name=bench', '-c', 'user.email=bench@example.com', 'commit', '--allow-empty', '--message', 'Test');
  return {
    row: solution.row,
    kept: kindsFoundIn(solution.code),
    removed: kindsFoundIn(withoutComments(solution.code)),
  };
}

function kindsFoundIn(code: string): string[] {
  writeFileSync(join(root, 'solution.py'), code);
  const args = [resolve(options.cli), 'check', '--format', 'json'];
  const { findings }: Report = JSON.parse(spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8' }).stdout);
  return findings.filter(({ rule }) => rule === 'stub-prod').map(({ kind }) => kind);
}

function git(...args: string[]): void {
  execFileSync('git', args, { cwd: root });
}

function testFor(solution: Solution): string {
  return `import subprocess
import sys


def test_example():
    given = ${JSON.stringify(solution.input)}
    result = subprocess.run([sys.executable, "solution.py"], input=given, capture_output=True, text=True)
    assert result.stdout == ${JSON.stringify(solution.output)}
`;
}
