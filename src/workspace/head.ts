import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Head } from '../session/baseline/history-state.ts';
import { stampOf } from './files.ts';
import { commitOf, git } from './git.ts';
import type { Repo } from './repo.ts';

const OBJECT_ID = /\b[0-9a-f]{40,64}\b/;

/** Read from git's files where that can be done, because every edit asks and a git process costs a quarter of a start. */
export async function readHead(repo: Repo, known: Head | undefined): Promise<Head> {
  const { gitDir, commonDir } = repo;
  const head = gitFile(gitDir, 'HEAD');
  const loose = head.startsWith('ref: ') ? gitFile(commonDir, head.slice(5)) : head;
  const direct = /^[0-9a-f]{40,64}$/.test(loose) ? loose : undefined;
  if (!direct && hasReftable(repo)) return askGit(repo, known);
  const stamp = direct ?? `${head} ${loose} ${stampOf(join(commonDir, 'packed-refs'))}`;
  return {
    stamp,
    commit: direct ?? (stamp === known?.stamp ? known.commit : await commitOf(repo, 'HEAD')),
    logSize: statSync(reflogPath(repo), { throwIfNoEntry: false })?.size ?? 0,
    stash: gitFile(commonDir, 'refs/stash') || stampOf(join(commonDir, 'logs/refs/stash')),
    incoming: incomingIn(repo, (name) => gitFile(gitDir, name)),
  };
}

/** A reftable is git's alone to read. It is asked only when the tables have changed, and the log counts in entries. */
async function askGit(repo: Repo, known: Head | undefined): Promise<Head> {
  const tables = [repo.gitDir, repo.commonDir].map((folder) => gitFile(folder, 'reftable/tables.list'));
  const stamp = [...tables, mergedIn(repo)].join();
  if (stamp === known?.stamp) return known;
  const names = ['HEAD', 'refs/stash', 'REBASE_HEAD', 'CHERRY_PICK_HEAD'];
  const answers = (await git(repo, ['cat-file', '--batch-check'], { input: `${names.join('\n')}\n` })).split('\n');
  const idOf = (name: string) => OBJECT_ID.exec(answers[names.indexOf(name)] ?? '')?.[0];
  const commit = idOf('HEAD');
  const logSize = commit ? Number(await git(repo, ['rev-list', '--walk-reflogs', '--count', 'HEAD', '--'])) : 0;
  return { stamp, commit, logSize, stash: idOf('refs/stash') ?? '', incoming: incomingIn(repo, idOf) };
}

function incomingIn(repo: Repo, idOf: (name: string) => string | undefined): Head['incoming'] {
  const merged = mergedIn(repo);
  if (merged) return { commit: merged, alone: false };
  // REBASE_HEAD can outlive its rebase.
  const rebased = idOf('REBASE_HEAD');
  const isRebasing = rebased && ['rebase-merge', 'rebase-apply'].some((name) => existsSync(join(repo.gitDir, name)));
  const picked = isRebasing ? rebased : idOf('CHERRY_PICK_HEAD');
  return picked ? { commit: picked, alone: true } : undefined;
}

/** These two are files under every format of refs. */
function mergedIn({ gitDir }: Repo): string | undefined {
  const text = gitFile(gitDir, 'MERGE_HEAD') || gitFile(gitDir, 'SQUASH_MSG');
  return text && OBJECT_ID.exec(text)?.[0];
}

export function hasReftable({ commonDir }: Repo): boolean {
  return existsSync(join(commonDir, 'reftable'));
}

export function reflogPath({ gitDir }: Repo): string {
  return join(gitDir, 'logs/HEAD');
}

function gitFile(folder: string, name: string): string {
  const path = join(folder, name);
  return existsSync(path) && statSync(path).isFile() ? readFileSync(path, 'utf8').trim() : '';
}
