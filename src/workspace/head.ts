import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Head, Move } from '../session/baseline/history-state.ts';
import { readOwn, stampOf, statOf } from './files.ts';
import { commitOf, git } from './git.ts';
import type { Repo } from './repo.ts';

const OBJECT_ID = /\b[0-9a-f]{40,64}\b/;

/** Read from git's files, because every edit asks and a git process costs a quarter of a start. */
export async function readHead(repo: Repo, known: Head | undefined): Promise<Head> {
  const head = gitFile(repo.gitDir, 'HEAD');
  const loose = head.startsWith('ref: ') ? gitFile(repo.commonDir, head.slice(5)) : head;
  const direct = /^[0-9a-f]{40,64}$/.test(loose) ? loose : undefined;
  const tables = () => [join(repo.commonDir, 'packed-refs'), ...reftables(repo)].map(stampOf).join();
  const stamp = direct ?? `${head} ${loose} ${tables()}`;
  return {
    stamp,
    commit: direct ?? (stamp === known?.stamp ? known.commit : await commitOf(repo, 'HEAD')),
    logSize: statOf(reflogPath(repo))?.size ?? 0,
    stash: gitFile(repo.commonDir, 'refs/stash') || stampOf(join(repo.commonDir, 'logs/refs/stash')),
    incoming: incomingIn(repo),
  };
}

/** How HEAD got from one place to the other, oldest move first, if its reflog has the whole way. */
export function loggedMoves(repo: Repo, old: Head, now: Head): Move[] | undefined {
  const added = now.logSize > old.logSize ? readFileSync(reflogPath(repo)).subarray(old.logSize, now.logSize) : '';
  const moves = added.toString().split('\n').filter(Boolean).map(parseReflogLine);
  if (moves.length > 0 && moves[0]?.from === old.commit && moves.at(-1)?.to === now.commit) return moves;
  return old.commit === now.commit ? [] : undefined;
}

export async function movesBetween(repo: Repo, old: Head, now: Head): Promise<Move[]> {
  const moves = loggedMoves(repo, old, now);
  if (moves) return moves;
  // The log was rewritten, or is not kept as a file: its last entry has to stand for the whole way.
  const last = now.commit ? await git(repo, ['log', '-g', '-1', '--no-show-signature', '--format=%gs']) : '';
  return [{ from: old.commit, to: now.commit, ...parseMessage(last.trim()) }];
}

function parseReflogLine(line: string): Move {
  const [from, to] = line.split(' ', 2).map((id) => (/^0+$/.test(id) ? undefined : id));
  return { from, to, ...parseMessage(line.slice(line.indexOf('\t') + 1)) };
}

function parseMessage(message: string): Pick<Move, 'action' | 'detail'> {
  const [action = '', ...detail] = message.split(': ');
  return { action, detail: detail.join(': ') };
}

function incomingIn({ gitDir }: Repo): Head['incoming'] {
  const commitIn = (name: string) => {
    const text = gitFile(gitDir, name);
    return text && OBJECT_ID.exec(text)?.[0];
  };
  const merged = commitIn('MERGE_HEAD') || commitIn('SQUASH_MSG');
  if (merged) return { commit: merged, alone: false };
  // REBASE_HEAD can outlive its rebase.
  const rebased = commitIn('REBASE_HEAD');
  const isRebasing = rebased && ['rebase-merge', 'rebase-apply'].some((name) => statOf(join(gitDir, name)));
  const picked = isRebasing ? rebased : commitIn('CHERRY_PICK_HEAD');
  return picked ? { commit: picked, alone: true } : undefined;
}

function reftables({ gitDir, commonDir }: Repo): string[] {
  return [gitDir, commonDir].map((folder) => join(folder, 'reftable/tables.list'));
}

function reflogPath({ gitDir }: Repo): string {
  return join(gitDir, 'logs/HEAD');
}

function gitFile(folder: string, name: string): string {
  return readOwn(join(folder, name))?.trim() ?? '';
}
