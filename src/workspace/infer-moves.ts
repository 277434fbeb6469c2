import { join } from 'node:path';
import type { Move } from '../session/baseline/history-state.ts';
import { statOf } from './files.ts';
import { commitOf, git } from './git.ts';
import type { Repo } from './repo.ts';

interface Commit {
  id: string;
  parents: string[];
  committedAt: number;
  subject: string;
  /** Its author, time and subject, which a rebase or cherry-pick keeps. */
  identity: string;
}

const MAX_COMMITS = 500;

/**
 * Works out a move that no reflog explains. Commits that were made in this repository since a time are named as git
 * would have named them, and whatever else lies between is `moved`.
 */
export async function inferMoves(repo: Repo, { from, to }: Move, since: number): Promise<Move[]> {
  if (!to || from === to) return [{ from, to, action: 'moved', detail: '' }];
  const old = from ? [from] : [];
  const gained = await commitsIn(repo, ['--first-parent', to, '--not', ...old, '--remotes']);
  const firstOlder = gained.findIndex((commit) => !wasMadeSince(repo, commit, since));
  const made = (firstOlder < 0 ? gained : gained.slice(0, firstOlder)).reverse();
  const start = made[0] ? made[0].parents[0] : to;
  if (made.length === 1 && made[0] && from && start !== from && start === (await commitOf(repo, `${from}^`))) {
    return [{ from, to, action: 'commit (amend)', detail: made[0].subject }];
  }

  const elsewhere = made.length > 0 ? await commitsIn(repo, ['--branches', '--remotes', ...old, '--not', to]) : [];
  const originals = new Set(elsewhere.map(({ identity }) => identity));
  const actionOf = ({ parents, identity }: Commit) => {
    if (parents.length > 1) return 'commit (merge)';
    return originals.has(identity) ? 'cherry-pick' : 'commit';
  };
  return [
    { from, to: start, action: 'moved', detail: '' },
    ...made.map((commit) => ({
      from: commit.parents[0],
      to: commit.id,
      action: actionOf(commit),
      detail: commit.subject,
    })),
  ];
}

/** A commit's own time counts whole seconds, and can be set. That of its file, until git packs it, is exact. */
function wasMadeSince({ commonDir }: Repo, { id, committedAt }: Commit, since: number): boolean {
  const file = statOf(join(commonDir, 'objects', id.slice(0, 2), id.slice(2)));
  return file ? file.mtimeMs >= since : committedAt >= Math.floor(since / 1000);
}

async function commitsIn(repo: Repo, range: string[]): Promise<Commit[]> {
  const format = '--format=%H%x00%P%x00%ct%x00%ae %at%x00%s';
  const output = await git(repo, ['log', `-${MAX_COMMITS}`, '--no-show-signature', format, ...range, '--']);
  return output
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      const [id = '', parents = '', time, author, subject = ''] = line.split('\0');
      const identity = `${author} ${subject}`;
      return { id, parents: parents.split(' ').filter(Boolean), committedAt: Number(time), subject, identity };
    });
}
