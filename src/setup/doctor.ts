import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, choice, parse } from '../cli/command.ts';
import { paint, print, printJson } from '../cli/terminal.ts';
import type { CodingClient } from '../clients/client.ts';
import { CLIENTS } from '../clients/index.ts';
import { contractProblems } from '../contract/health.ts';
import { currentPolicy } from '../contract/load-policy.ts';
import { messageOf } from '../core/errors.ts';
import type { Grammar } from '../core/syntax.ts';
import { oneLine, plural } from '../core/text.ts';
import { parserFor } from '../parsers/index.ts';
import { oxcErrors } from '../parsers/oxc.ts';
import { loadOxcAddon } from '../parsers/oxc-addon.ts';
import { readLog } from '../workspace/event-log.ts';
import { git, records } from '../workspace/git.ts';
import { reposBelow } from '../workspace/nested-repos.ts';
import { findRepo, type Repo } from '../workspace/repo.ts';
import { diagnose, type Result } from './diagnosis.ts';

const TIME_UNITS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;
const REINSTALL = 'install Vigía again, with its optional dependencies, on Node 20.19 or later';

export const doctor: Command = {
  summary: 'Check that Vigía works here, and say how to fix what does not',
  usage: `vigia doctor [--format text|json]

Plays a skipped test through each installed hook, in a scratch repository. Exits 1 on a problem.`,

  async run(args) {
    const { values } = parse(args, { format: { type: 'string' } });
    const format = choice('format', values.format, ['text', 'json']);
    const results = [...(await placeResults(findRepo(process.cwd()))), await grammarResult(), oxcResult()];
    const problems = results.filter((result) => 'problem' in result);
    const working = results.flatMap((result) => ('ok' in result ? result.ok : []));
    const notes = results.flatMap((result) => ('note' in result ? result.note : []));
    if (format === 'json') printJson({ schema: 1, ok: problems.length === 0, working, notes, problems });
    else {
      print(
        ...working.map((text) => `${paint('green', '✓')} ${oneLine(text)}`),
        ...notes.map((text) => `· ${oneLine(text)}`),
        ...problems.flatMap(({ problem, fix }) => [
          `${paint('red', '✗')} ${oneLine(problem)}`,
          `  fix: ${oneLine(fix)}`,
        ]),
        problems.length === 0 ? 'Vigía is working.' : `${plural(problems.length, 'problem')}.`,
      );
    }
    return problems.length === 0 ? 0 : 1;
  },
};

/** About the repository, or about a folder that holds some. */
async function placeResults(repo: Repo | undefined): Promise<Result[]> {
  const watched = repo ? [repo] : reposBelow(process.cwd());
  if (watched.length === 0) {
    return [{ problem: 'not inside a git repository, and Vigía watches nothing else', fix: 'git init' }];
  }
  const refusals = (await Promise.all(watched.map(gitProblems))).flat();
  if (refusals.length > 0) return refusals;
  // An unusable vigia.json is among the contract's problems.
  const policy = repo && (await currentPolicy(repo).catch(() => undefined));
  const results: Result[] = [];
  for (const client of CLIENTS) {
    const found = await diagnose(client, repo, policy?.config);
    if (found.length > 0) results.push(...found, lastEvent(client, watched));
  }
  if (results.length === 0) results.push({ problem: "Vigía is in no client's settings here", fix: 'vigia init' });
  if (process.env.VIGIA_OFF === '1')
    results.push({ problem: 'VIGIA_OFF=1 turns the hook off', fix: 'unset VIGIA_OFF' });
  if (!repo) return results;
  return [...results, ...stateProblems(repo), ...(await ignoredConfigs(repo)), ...(await contractProblems(repo))];
}

async function gitProblems(repo: Repo): Promise<Result[]> {
  try {
    await git(repo, ['rev-parse', '--git-dir']);
    return [];
  } catch (error) {
    return [
      { problem: `git does not work here: ${messageOf(error)}`, fix: `make \`git status\` work in ${repo.root}` },
    ];
  }
}

/** A trial shows that the hook works. Only a real event shows that the client calls it. */
function lastEvent({ name, title }: CodingClient, repos: readonly Repo[]): Result {
  const times = repos.flatMap((repo) => readLog(repo).findLast(({ client }) => client === name)?.at ?? []);
  if (times.length === 0) return { note: `${title}: no event has arrived here yet` };
  return { ok: `${title}: its last event here arrived ${ago(Date.now() / 1000 - Math.max(...times))}` };
}

function ago(seconds: number): string {
  const [unit, length] = TIME_UNITS.find(([, length]) => seconds >= length) ?? [];
  return unit && length ? `${plural(Math.floor(seconds / length), unit)} ago` : 'less than a minute ago';
}

async function ignoredConfigs(repo: Repo): Promise<Result[]> {
  const listing = await git(repo, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  return records(listing)
    .filter((path) => path.endsWith('/vigia.json') && existsSync(join(repo.root, path)))
    .map((path) => ({
      problem: `${path} is ignored: Vigía reads only the vigia.json at the repository's root`,
      fix: 'move its settings there, with paths from the root',
    }));
}

function stateProblems({ root }: Repo): Result[] {
  const folder = join(root, '.vigia');
  try {
    accessSync(existsSync(folder) ? folder : root, constants.W_OK);
    return [];
  } catch {
    return [{ problem: '.vigia/ cannot be written, so findings are repeated', fix: 'make it writable, or delete it' }];
  }
}

async function grammarResult(): Promise<Result> {
  const grammars = readdirSync(__dirname).flatMap(
    (file) => /^tree-sitter-(.+)\.wasm$/.exec(file)?.[1] ?? [],
  ) as Grammar[];
  try {
    const backends = await Promise.all(grammars.map(async (grammar) => (await parserFor(grammar)).backend));
    const slow = grammars.filter((_, index) => backends[index] === 'wasm');
    return {
      ok: slow.length === 0 ? 'parsers: native' : `parsers: wasm for ${slow.join(', ')} (same findings, slower)`,
    };
  } catch (error) {
    return { problem: `no parser loads: ${messageOf(error)}`, fix: REINSTALL };
  }
}

function oxcResult(): Result {
  try {
    oxcErrors('trial.js', '', {});
    loadOxcAddon('resolver');
    return { ok: 'JS and TS: syntax and imports can be checked' };
  } catch (error) {
    return {
      problem: `oxc does not load, so syntax and imports go unchecked in JS and TS: ${messageOf(error)}`,
      fix: REINSTALL,
    };
  }
}
