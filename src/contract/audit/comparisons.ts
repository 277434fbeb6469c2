import { join } from 'node:path';
import { UserError } from '../../core/errors.ts';
import type { Task } from '../../core/policy.ts';
import type { Comparison } from '../../engine/whole-change.ts';
import { emptyHistory, type Move } from '../../session/baseline/history-state.ts';
import { currentBaseline } from '../../workspace/follow-head.ts';
import { commitOf, diffPaths, dirtyPaths, git, pathsBetween } from '../../workspace/git.ts';
import { readHead } from '../../workspace/head.ts';
import { loggedMoves } from '../../workspace/reflog.ts';
import { exists, type Repo } from '../../workspace/repo.ts';
import { filesIn, filesOnDisk, INDEX } from './sources.ts';

/** What differs between a commit and the work tree or the index. */
export async function changeSince(repo: Repo, base: string | undefined, staged: boolean): Promise<Comparison> {
  const before = filesIn(repo, base);
  const inIndex = ['diff', '--cached', '--ita-invisible-in-index', ...(base ? [base] : []), '--'];
  if (staged) return { paths: await diffPaths(repo, inIndex), before, after: filesIn(repo, INDEX), isStaged: true };
  const [head, dirty] = await Promise.all([commitOf(repo, 'HEAD'), dirtyPaths(repo)]);
  const inCommits = head && head !== base ? await pathsBetween(repo, base, head) : [];
  return { paths: [...new Set([...inCommits, ...dirty])].sort(), before, after: filesOnDisk(repo) };
}

/** The change against HEAD. What a merge in progress brings is no part of it. */
export async function changeSinceHead(repo: Repo, staged: boolean): Promise<Comparison> {
  const change = await changeSince(repo, await commitOf(repo, 'HEAD'), staged);
  if (!exists(join(repo.gitDir, 'MERGE_HEAD'))) return change;
  const baseline = await currentBaseline(repo, emptyHistory());
  return { ...change, before: baseline.read };
}

/** All of a task's work, commits included. What was pulled in since its start is no part of it. */
export async function changeInTask(repo: Repo, task: Task, staged: boolean): Promise<Comparison> {
  const change = await changeSince(repo, await taskBase(repo, task), staged);
  const head = { stamp: '', stash: '', commit: task.base, logSize: task.logSize ?? Infinity };
  const moves = await loggedMoves(repo, head, await readHead(repo, undefined));
  const arrivals = moves?.filter(({ action }) => /^(pull|rebase|merge)/.test(action)) ?? [];
  const merged = arrivals.filter(({ action }) => action.startsWith('merge'));
  const areOthers = await Promise.all(merged.map((move) => bringsOthersWork(repo, task, move)));
  if (arrivals.length === 0 || areOthers.includes(false)) return change;
  const baseline = await currentBaseline(repo, emptyHistory(head));
  const uncommitted = await changeSinceHead(repo, staged);
  return { ...change, paths: [...new Set([...baseline.overridden, ...uncommitted.paths])], before: baseline.read };
}

/** A local branch with commits newer than the task may hold the task's own work, as a subagent's does. */
async function bringsOthersWork(repo: Repo, { started }: Task, { to = 'HEAD', detail }: Move): Promise<boolean> {
  const tip = detail.startsWith('Fast-forward') ? to : `${to}^2`;
  const madeAt = Number(await git(repo, ['log', '-1', '--no-show-signature', '--format=%ct', tip])) * 1000;
  const remotes = await git(repo, ['for-each-ref', '--count=1', '--contains', tip, 'refs/remotes']);
  return madeAt < Date.parse(started) - 1000 || remotes !== '';
}

/** Where the task's work begins: its starting commit, or what is left of that history after a rewrite. */
export async function taskBase(repo: Repo, { base }: Task): Promise<string | undefined> {
  if (!base) return undefined;
  const shared = (await commitOf(repo, base)) && (await git(repo, ['merge-base', base, 'HEAD'], { maxExit: 1 })).trim();
  if (shared) return shared;
  throw new UserError("the task's starting commit is not in this branch's history; run `vigia task drop`");
}

/** The commit that `revision` names, and the one at which HEAD left its history. */
export async function forkPoint(repo: Repo, revision: string): Promise<{ tip: string; base: string }> {
  const [tip, head] = await Promise.all([commitOf(repo, revision), commitOf(repo, 'HEAD')]);
  if (!head) throw new UserError('--base needs a commit to start from, and this branch has none yet');
  const base = tip && (await git(repo, ['merge-base', tip, head], { maxExit: 1 })).trim();
  if (tip && base) return { tip, base };

  const fault = tip ? `HEAD shares no history with '${revision}'` : `there is no commit named '${revision}'`;
  const remotes = (await git(repo, ['remote'])).split('\n').filter(Boolean);
  const named = remotes.find((name) => revision.startsWith(`${name}/`));
  const remote = named ?? (remotes.includes('origin') ? 'origin' : remotes[0]);
  if (!tip && !named && remote && (await commitOf(repo, `${remote}/${revision}`))) {
    throw new UserError(`${fault}; did you mean '${remote}/${revision}'?`);
  }
  const isShallow = exists(join(repo.commonDir, 'shallow'));
  if (!remote || !(isShallow || (named && !tip))) throw new UserError(fault);
  const fetch = ['git fetch', isShallow ? '--unshallow' : [], remote, refspec(revision, named)].flat().join(' ');
  throw new UserError(`${fault}${isShallow ? ' in this shallow clone' : ''}. Run: ${fetch}`);
}

/** A clone of a single branch fetches no other unless it is named. */
function refspec(revision: string, remote: string | undefined): string[] {
  const name = revision.replace(/[~^].*/, '');
  if (!/^\w[\w./-]*$/.test(name) || /^(HEAD|[0-9a-f]{7,39})$/.test(name)) return [];
  if (/^[0-9a-f]{40,64}$/.test(name)) return [name];
  return [remote ? `${name.slice(remote.length + 1)}:refs/remotes/${name}` : `${name}:${name}`];
}
