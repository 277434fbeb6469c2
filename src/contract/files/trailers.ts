import { git } from '../../workspace/git.ts';
import type { Repo } from '../../workspace/repo.ts';
import { ACCEPT_TRAILER } from '../config/trailers.ts';

/** The values of the `Vigia-Accept` trailers in the commits that these arguments of `git log` choose. */
export async function trailersIn(repo: Repo, commits: readonly string[]): Promise<string[]> {
  const format = `--format=%(trailers:key=${ACCEPT_TRAILER},valueonly,unfold)`;
  const output = await git(repo, ['log', '--no-show-signature', format, ...commits, '--']);
  return [...new Set(output.split('\n').map((line) => line.trim()))].filter(Boolean);
}
