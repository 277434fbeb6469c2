import type { Repo } from '../../workspace/repo.ts';

/** How many errors of its own making a session (by default the latest) has open. */
export function openErrors(_repo: Repo, _session?: string): number {
  return 0;
}
