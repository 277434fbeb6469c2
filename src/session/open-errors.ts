import type { Repo } from '../workspace/repo.ts';
import { loadState, openFindings } from './state.ts';

/** How many errors of its own making a session (by default the latest) has open. */
export function openErrors(repo: Repo, id?: string): number {
  const session = loadState(repo).sessions.findLast((candidate) => id === undefined || candidate.id === id);
  return session ? openFindings(session).filter(({ severity }) => severity === 'error').length : 0;
}
