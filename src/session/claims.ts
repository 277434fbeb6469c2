import type { Claim, Tracked } from './state.ts';
import { sketch, type Visit } from './visit.ts';

const MAX_FINDINGS = 30;

/** Records this session's edits for the other sessions to see. */
export function claimEdits({ state, session, files, content, edited }: Visit): void {
  state.claims = state.claims.filter(({ path }) => !edited.includes(path));
  for (const path of edited) {
    const file = files.get(path);
    if (!file || file.ignored) continue;
    const findings = [...(file.findings ?? []), ...(file.disowned ?? [])].slice(0, MAX_FINDINGS);
    const found = findings.length > 0 ? { findings, textHash: sketch(content(path)) } : undefined;
    state.claims.push({ path, session: session.id, stamp: file.stamp, found });
  }
}

/** Another session's edit of this file, which this session has not taken in yet. */
export function foreignClaim(
  { state, session }: Pick<Visit, 'state' | 'session'>,
  { path, stamp }: Tracked,
): Claim | undefined {
  return state.claims.find((claim) => claim.path === path && claim.session !== session.id && claim.stamp !== stamp);
}

export function isAsClaimed({ content }: Visit, claim: Claim | undefined, stamp: string): boolean {
  return claim !== undefined && (claim.stamp === stamp || claim.found?.textHash === sketch(content(claim.path)));
}
