import { readFileSync } from 'node:fs';
import { posix, resolve } from 'node:path';
import { messageOf, UserError } from '../../core/errors.ts';
import type { Config } from '../../core/policy.ts';
import { isVendored } from '../../core/roles.ts';
import { normalize } from '../../core/text.ts';
import { commitOf, ignoredAmong } from '../../workspace/git.ts';
import { type Repo, repoPath } from '../../workspace/repo.ts';
import type { Entry } from '../compare/entry.ts';
import { entriesInTranscript, isLine } from '../compare/transcript.ts';
import { append, copySpec, eraseSession, keyOf, partsOf, recordsIn } from './journal.ts';
import { isRecording, mayRecord } from './record-event.ts';
import { toStore, type Unstored } from './to-store.ts';

/** Reads one of Claude Code's transcripts. Paths count from the repository, or else from where the session began. */
export function readTranscript(file: string, config: Config, repo?: Repo): Entry[] {
  const lines = recordsIn(normalize(readFileSync(file, 'utf8')), isLine).filter((line) => line !== undefined);
  const slashed = (path: string) => path.replaceAll('\\', '/').replace(/^(?=[A-Z]:)/, '/');
  const home = slashed(lines.find(({ cwd }) => cwd)?.cwd ?? '/');
  const isFromHere = repo && repoPath(repo, resolve(home, 'x')) !== undefined;
  return entriesInTranscript(lines, (typed, cwd) => {
    const absolute = posix.resolve(slashed(cwd), slashed(typed));
    const path = isFromHere ? repoPath(repo, resolve(cwd, typed)) : posix.relative(home, absolute);
    return path && !path.startsWith('../') && !isVendored(path) && mayRecord(config, path) ? path : undefined;
  });
}

/** Records a session from its transcript. Returns its id and how many prompts it has. */
export async function recordTranscript(
  repo: Repo,
  config: Config,
  file: string,
): Promise<{ session: string; prompts: number }> {
  if (!config.observer) throw new UserError('the observer is off in vigia.json');
  if (!isRecording(config)) throw new UserError('you have turned the observer off; see vigia drift --help');
  const entries = readOrRefuse(file, config, repo);
  const prompts = entries.filter((entry) => entry.kind === 'prompt');
  const session = prompts.at(-1)?.session;
  if (session === undefined) throw new UserError(`${file} holds no prompt; is it a transcript of Claude Code?`);
  const name = `${keyOf(session)}.backfill.jsonl`;
  if (partsOf(repo, keyOf(session)).some((part) => part !== name)) {
    throw new UserError('the hooks have recorded this session already, shell edits included; see vigia drift --all');
  }

  const paths = entries.flatMap((entry) => (entry.kind === 'file' ? entry.path : []));
  const ignored = await ignoredAmong(repo, [...new Set(paths)]);
  const context = { spec: copySpec(repo, config.spec), tests: config.tests };
  const commit = await commitOf(repo, 'HEAD');
  const kept = entries.flatMap((entry): Unstored | [] => {
    if (entry.kind === 'prompt') return { ...entry, ...context };
    return entry.kind === 'file' && ignored.has(entry.path) ? [] : { ...entry, near: commit ? { commit } : undefined };
  });

  eraseSession(repo, keyOf(session));
  append(repo, name, await toStore(repo, kept, new Map()));
  return { session, prompts: prompts.length };
}

function readOrRefuse(file: string, config: Config, repo: Repo): Entry[] {
  try {
    return readTranscript(file, config, repo);
  } catch (error) {
    throw new UserError(`cannot read ${file}: ${messageOf(error)}`);
  }
}
