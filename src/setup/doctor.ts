import { accessSync, constants, existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Command, choice, parse } from '../cli/command.ts';
import { paint, print, printJson } from '../cli/terminal.ts';
import { CLIENTS } from '../clients/index.ts';
import { contractProblems } from '../contract/health.ts';
import { currentPolicy } from '../contract/load-policy.ts';
import { messageOf } from '../core/errors.ts';
import type { Grammar } from '../core/syntax.ts';
import { oneLine, plural } from '../core/text.ts';
import { parserFor } from '../parsers/index.ts';
import { oxcErrors } from '../parsers/oxc.ts';
import { git } from '../workspace/git.ts';
import { findRepo, type Repo } from '../workspace/repo.ts';
import { diagnose, type Result } from './diagnosis.ts';

const GRAMMARS: readonly Grammar[] = ['typescript', 'tsx', 'java', 'python', 'go'];
const REINSTALL = 'install Vigía again, with its optional dependencies, on Node 20.19 or later';

export const doctor: Command = {
  name: 'doctor',
  summary: 'Check that Vigía works here, and say how to fix what does not',
  usage: `vigia doctor [--format text|json]

Plays a skipped test through each installed hook, in a scratch repository. Exits 1 on a problem.`,

  async run(args) {
    const { values } = parse(args, { format: { type: 'string' } });
    const format = choice('format', values.format, ['text', 'json']);
    const results = [...(await placeResults(findRepo(process.cwd()))), await grammarResult(), oxcResult()];
    const problems = results.filter((result) => 'problem' in result);
    const working = results.flatMap((result) => ('ok' in result ? result.ok : []));
    if (format === 'json') printJson({ schema: 1, ok: problems.length === 0, working, problems });
    else {
      print(
        ...working.map((text) => `${paint('green', '✓')} ${oneLine(text)}`),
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

async function placeResults(repo: Repo | undefined): Promise<Result[]> {
  if (!repo) return [{ problem: 'not inside a git repository, and Vigía watches nothing else', fix: 'git init' }];
  try {
    await git(repo, ['rev-parse', '--git-dir']);
  } catch (error) {
    return [{ problem: `git does not work here: ${messageOf(error)}`, fix: 'make `git status` work in this folder' }];
  }
  // An unusable vigia.json is among the contract's problems.
  const policy = await currentPolicy(repo).catch(() => undefined);
  const results: Result[] = [];
  for (const client of CLIENTS) results.push(...(await diagnose(client, repo, policy?.config)));
  if (results.length === 0) results.push({ problem: "Vigía is in no client's settings here", fix: 'vigia init' });
  if (process.env.VIGIA_OFF === '1')
    results.push({ problem: 'VIGIA_OFF=1 turns the hook off', fix: 'unset VIGIA_OFF' });
  return [...results, ...stateProblems(repo), ...(await contractProblems(repo))];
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
  try {
    const backends = await Promise.all(GRAMMARS.map(async (grammar) => (await parserFor(grammar)).backend));
    const slow = GRAMMARS.filter((_, index) => backends[index] === 'wasm');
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
    return { ok: 'oxc loads' };
  } catch (error) {
    return { problem: `oxc does not load, so JS and TS get no syntax check: ${messageOf(error)}`, fix: REINSTALL };
  }
}
