import { isContractMemory } from '../contract/hook/memory.ts';
import type { Policy } from '../core/policy.ts';
import { isCovered } from '../engine/coverage.ts';
import { byPath, type Session, type TrackedFile } from '../session/state.ts';

/** The files for which the hook has all that a report would find, if it saw the same change under the same policy. */
export function settledIn({ files, contract }: Session, paths: readonly string[], policy: Policy): TrackedFile[] {
  const seen = byPath(files);
  const hasSeenAll = paths.every((path) => seen.has(path) || !isCovered(path, policy));
  const hasSamePolicy = isContractMemory(contract) && JSON.stringify(contract.policy) === JSON.stringify(policy);
  // The hook keeps no finding that is waived.
  if (!hasSeenAll || !hasSamePolicy || policy.config.waivers.length > 0) return [];
  return files.filter(({ holdsForReports, due, unknown, others, own }) => {
    const isJudged = holdsForReports && (due === 'no' || due === 'stale') && !unknown;
    return isJudged && others.length === 0 && own.every(({ severity }) => severity === 'review');
  });
}
