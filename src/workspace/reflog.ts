import { readFileSync } from 'node:fs';
import type { Head, Move } from '../session/baseline/history-state.ts';
import { git } from './git.ts';
import { hasReftable, reflogPath } from './head.ts';
import { inferMoves } from './infer-moves.ts';
import type { Repo } from './repo.ts';

/** Other programs that move HEAD, such as jj, do not say how. */
const GITS_OWN_ACTION = /^(commit|checkout|merge|pull|rebase|reset|revert|cherry-pick|clone|am|branch)\b/i;

/** How HEAD got from one place to the other since a time, oldest move first. */
export async function movesBetween(repo: Repo, old: Head, now: Head, since: number): Promise<Move[]> {
  const logged = (await loggedMoves(repo, old, now)) ?? [{ from: old.commit, to: now.commit, action: '', detail: '' }];
  const moves: Move[] = [];
  for (const move of logged) {
    moves.push(...(GITS_OWN_ACTION.test(move.action) ? [move] : await inferMoves(repo, move, since)));
  }
  return moves;
}

/** The same from HEAD's reflog alone, if that has the whole way. */
export async function loggedMoves(repo: Repo, old: Head, now: Head): Promise<Move[] | undefined> {
  const read = hasReftable(repo) ? entriesFromGit : entriesFromFile;
  const moves = now.logSize > old.logSize ? await read(repo, old.logSize, now.logSize) : [];
  if (moves.length > 0 && moves[0]?.from === old.commit && moves.at(-1)?.to === now.commit) return moves;
  return old.commit === now.commit ? [] : undefined;
}

async function entriesFromFile(repo: Repo, start: number, end: number): Promise<Move[]> {
  const lines = readFileSync(reflogPath(repo)).subarray(start, end).toString().split('\n').filter(Boolean);
  return lines.map((line) => {
    const [from, to] = line.split(' ', 2).map((id) => (/^0+$/.test(id) ? undefined : id));
    return { from, to, ...parseMessage(line.split('\t')[1] ?? '') };
  });
}

/** Git shows only where each move led, so one entry more is read for where the first began. */
async function entriesFromGit(repo: Repo, start: number, end: number): Promise<Move[]> {
  const args = ['log', '-g', `-${end - start + 1}`, '--no-show-signature', '--format=%H%x09%gs'];
  const entries = (await git(repo, args))
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split('\t'));
  const moves = entries.map(([to, message = ''], index) => ({
    from: entries[index + 1]?.[0],
    to,
    ...parseMessage(message),
  }));
  return moves.slice(0, end - start).reverse();
}

function parseMessage(message: string): Pick<Move, 'action' | 'detail'> {
  const [action = '', ...detail] = message.split(': ');
  return { action, detail: detail.join(': ') };
}
