// Plants faults in a real repository, one at a time, and looks for one that the whole suite catches and `verify` does not.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Finding } from '../../src/core/check.ts';
import { hash } from '../../src/core/text.ts';
import { roleOf } from '../../src/languages/roles.ts';
import { present } from '../present.ts';
import { table } from '../table.ts';

const USAGE = `usage: tsx bench/verify/faults.ts REPO --suite COMMAND [--faults N] [--seed N] [--under FOLDER]

REPO must be clean, with its dependencies installed. COMMAND runs all its tests, or the files that are added to it.`;
const VIGIA = join(import.meta.dirname, '../../bin/vigia.cjs');

/** Where a function or a branch begins, and what stops it there. No fault is easier for a distant test to notice. */
const SCRIPT = {
  opening: /^\s*(?:if \(.*\)|(?:export )?(?:async )?function \w+\(.*\).*|.*\) =>) \{$/,
  fault: "throw new Error('planted')",
};
const LANGUAGES: Record<string, { opening: RegExp; fault: string }> = {
  '.ts': SCRIPT,
  '.js': SCRIPT,
  '.py': { opening: /^ +(?:if|def) (?!.*TYPE_CHECKING).*:$/, fault: "    raise RuntimeError('planted')" },
  '.go': { opening: /^(?:func |\t+if ).* \{$/, fault: 'if true { panic("planted") }' },
};

/** Comments and docstrings hold examples, where a fault would be none. */
const PROSE = /^\s*(?:\/\*[\s\S]*?\*\/|\/\/.*)|"""[\s\S]*?"""/gm;

const OUTCOMES = {
  all: 'Every test was selected',
  othersPass: 'The tests left out pass',
  caught: 'Caught by the selected tests',
  uncaught: 'Caught by no test',
  missed: 'Missed',
};

const text = { type: 'string' } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { suite: text, faults: text, seed: text, under: text },
});
const [cwd] = positionals;
if (!cwd || !values.suite) throw new Error(USAGE);

const linesOf = (program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, encoding: 'utf8' }).split('\n').filter(Boolean);
const listed = (...args: string[]) => linesOf(process.execPath, VIGIA, 'verify', '--list', ...args);

/** With no files, all of it. */
function suitePasses(tests: readonly string[]): boolean {
  const args = new Set(tests.map((test) => (test.endsWith('.go') ? `./${dirname(test)}` : test)));
  const all = tests.length === 0 && values.suite?.startsWith('go ') ? ['./...'] : [];
  return spawnSync('sh', ['-c', `${values.suite} "$@"`, 'sh', ...args, ...all], { cwd, stdio: 'ignore' }).status === 0;
}

/** Either half of the suite can show that nothing is missed, so the cheaper goes first. Go remembers what it has run. */
function outcomeOf(chosen: readonly string[], others: readonly string[]): keyof typeof OUTCOMES {
  if (others.length === 0) return 'all';
  const isCheaper = others.length < chosen.length || values.suite?.startsWith('go ');
  if (isCheaper && suitePasses(others)) return 'othersPass';
  const { stdout } = spawnSync(process.execPath, [VIGIA, 'verify', '--format', 'json'], {
    cwd,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  const findings: Finding[] = JSON.parse(stdout).findings;
  // On a busy machine, a test can time out with no fault in its way.
  if (findings.some(({ severity, message }) => severity === 'error' && !/timed out/.test(message))) return 'caught';
  return 'uncaught';
}

if (linesOf('git', 'status', '--porcelain').length > 0) throw new Error(`${cwd} has uncommitted changes`);
if (!suitePasses([])) throw new Error('the suite fails before any fault is planted');
const tests = listed('--full');
const rank = (name: string) => hash(`${values.seed ?? 1} ${name}`);
const sources = linesOf('git', 'ls-files', values.under ?? '.').filter(
  (path) => extname(path) in LANGUAGES && roleOf(path, []) === 'source',
);
// One site from each file before a second from any, so that large files do not take them all.
const sites = sources
  .flatMap((path) => {
    const code = readFileSync(join(cwd, path), 'utf8').replace(PROSE, (prose) => prose.replace(/.+/g, ''));
    const lines = code.split('\n');
    const own = lines.flatMap((line, index) =>
      LANGUAGES[extname(path)]?.opening.test(line) ? { path, index, key: rank(`${path}:${index}`) } : [],
    );
    return own.sort((a, b) => a.key.localeCompare(b.key)).map((site, round) => ({ ...site, round }));
  })
  .sort((a, b) => a.round - b.round || rank(a.path).localeCompare(rank(b.path)))
  .slice(0, Number(values.faults ?? 70));

type Site = (typeof sites)[number];

function withFaults<T>(planted: readonly Site[], work: () => T): T {
  const originals = new Map(planted.map(({ path }) => [path, readFileSync(join(present(cwd), path), 'utf8')]));
  for (const [path, original] of originals) {
    const lines = original.split('\n').map((line, index) => {
      const isSite = planted.some((site) => site.path === path && site.index === index);
      return isSite ? `${line}\n${/^\s*/.exec(line)?.[0]}${LANGUAGES[extname(path)]?.fault}` : line;
    });
    writeFileSync(join(present(cwd), path), lines.join('\n'));
  }
  try {
    return work();
  } finally {
    for (const [path, original] of originals) writeFileSync(join(present(cwd), path), original);
  }
}

/** A suite that passes with several faults at once catches none of them, so most need no run of their own. */
function caughtBySuite(suspects: readonly Site[]): Site[] {
  if (suspects.length === 0 || withFaults(suspects, () => suitePasses([]))) return [];
  if (suspects.length === 1) return [...suspects];
  const half = suspects.length >> 1;
  return [...caughtBySuite(suspects.slice(0, half)), ...caughtBySuite(suspects.slice(half))];
}

const outcomes = sites.map((site) =>
  withFaults([site], () => {
    const chosen = listed();
    // Go runs a package's test files together.
    const isRun = (test: string) =>
      chosen.some((each) => each === test || (test.endsWith('.go') && dirname(each) === dirname(test)));
    const others = tests.filter((test) => !isRun(test));
    const outcome = outcomeOf(chosen, others);
    console.error(`${site.path}:${site.index + 2} ${tests.length - others.length}/${tests.length} ${outcome}`);
    return outcome;
  }),
);
const missed = caughtBySuite(sites.filter((_, index) => outcomes[index] === 'uncaught'));
for (const { path, index } of missed) console.error(`${path}:${index + 2} missed`);
const results = sites.map((site, index) => (missed.includes(site) ? 'missed' : outcomes[index]));

const counts = Object.keys(OUTCOMES).map((name) => String(results.filter((outcome) => outcome === name).length));
console.log(table(['Faults', ...Object.values(OUTCOMES)], [[String(results.length), ...counts]]));
process.exitCode = results.includes('missed') ? 1 : 0;
