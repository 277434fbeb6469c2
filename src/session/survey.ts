import { join } from 'node:path';
import type { ObservedChange } from '../core/event.ts';
import { isVendored } from '../core/roles.ts';
import { isCovered } from '../engine/coverage.ts';
import { fileTypeOf } from '../languages/index.ts';
import { stampOf } from '../workspace/files.ts';
import { dirtyPaths, ignoredAmong } from '../workspace/git.ts';
import { foreignClaim, isAsClaimed } from './claims.ts';
import type { Claim, Tracked } from './state.ts';
import { displace, isTest, type Visit } from './visit.ts';

/** Past this many files in one event, only of someone else's tests is a copy kept. */
const MAX_COPIES = 2000;

/** Takes note of the files that an edit tool wrote. Only a file's first edit can need git. */
export async function surveyEdits(visit: Visit): Promise<ObservedChange[]> {
  const paths = visit.edited.filter((path) => !isVendored(path));
  const ignored = await ignoredOf(
    visit,
    paths.filter((path) => !visit.files.has(path)),
  );
  // Whatever the agent committed in passing is looked at too.
  const committed = [...visit.movement.committed].filter((path) => !paths.includes(path));
  return [...paths, ...committed].flatMap((path) => {
    const file = visit.files.get(path) ?? track(visit, path);
    if (ignored.has(path)) file.ignored = true;
    const stamp = stampOf(join(visit.repo.root, path));
    if (file.ignored || (stamp === file.stamp && !paths.includes(path))) return [];
    file.unseen = undefined;
    const claim = foreignClaim(visit, file);
    const isOwn = paths.includes(path) || !isAsClaimed(visit, claim, stamp);
    return isOwn ? changedByAgent(visit, file, stamp, claim) : changedByOther(visit, file, stamp, 'foreign');
  });
}

/** Takes note of whatever changed on disk since the session's previous event. */
export async function surveyTree(visit: Visit): Promise<ObservedChange[]> {
  const { repo, files, movement, baseline } = visit;
  const dirty = new Set(await dirtyPaths(repo));
  const returned = movement.displaced ? baseline.view.keys() : [];
  const sightings: ObservedChange[] = [];
  const authorOf = attribution(visit);
  let copies = 0;
  const isWorthCopying = (path: string) =>
    isTest(visit, path) || (isCovered(path, visit.policy) && copies++ < MAX_COPIES);
  visit.session.hasSurveyed = true;

  for (const path of new Set([...files.keys(), ...dirty, ...movement.committed, ...returned])) {
    if (isVendored(path)) continue;
    const file = files.get(path) ?? track(visit, path);
    const stamp = stampOf(join(repo.root, path));
    const differs = dirty.has(path) || baseline.view.has(path);
    if (file.ignored && !dirty.has(path)) continue;
    file.ignored = undefined;
    if (stamp === file.stamp && !file.unseen) {
      if (!differs) forgetIfSettled(visit, file);
      continue;
    }

    file.unseen = undefined;
    const isGitsDoing = movement.arrived.has(path) || (movement.displaced && !dirty.has(path));
    if (isGitsDoing && !movement.committed.has(path)) {
      Object.assign(file, { stamp, pending: true, clean: !dirty.has(path) || undefined });
      continue;
    }
    const claim = foreignClaim(visit, file);
    const author = isAsClaimed(visit, claim, stamp) ? 'foreign' : authorOf(file, stamp);
    if (author === 'agent') sightings.push(changedByAgent(visit, file, stamp, claim));
    else sightings.push(changedByOther(visit, file, stamp, author, isWorthCopying(path)));
  }
  return sightings;
}

/** Adds the changed files that no event has shown yet, for an edit to be paired with. Returns whether there were any. */
export async function surveyAround(visit: Visit): Promise<boolean> {
  // Without git, what the edit shows by itself still stands.
  const dirty = await dirtyPaths(visit.repo).catch(() => []);
  const unseen = dirty.filter((path) => !visit.files.has(path) && !isVendored(path));
  for (const path of unseen) track(visit, path, stampOf(join(visit.repo.root, path)) && 'none');
  visit.session.hasSurveyed = true;
  return unseen.length > 0;
}

/** What changed while a resumed session was closed changed between two of its turns. */
function attribution({ resumed, author }: Visit): (file: Tracked, stamp: string) => Visit['author'] {
  if (!resumed?.idle) return () => author;
  const left = new Map(resumed.files.map(({ path, stamp }) => [path, stamp]));
  return (file, stamp) => {
    if (left.has(file.path)) file.clean = undefined;
    return left.get(file.path) === stamp ? author : 'idle';
  };
}

function track({ files }: Visit, path: string, stamp = 'none'): Tracked {
  const file: Tracked = { path, stamp, unseen: true, clean: true };
  files.set(path, file);
  return file;
}

/** A file of the baseline is not ignored, and looking there first saves a git process: it is needed anyway. */
async function ignoredOf({ repo, baseline }: Visit, paths: string[]): Promise<Set<string>> {
  const code = paths.filter((path) => fileTypeOf(path));
  const befores = await baseline.read(code);
  return ignoredAmong(
    repo,
    paths.filter((path) => !befores[code.indexOf(path)]),
  );
}

function changedByAgent(visit: Visit, file: Tracked, stamp: string, claim: Claim | undefined): ObservedChange {
  // An edit tool that writes the very same text again has made it this session's too.
  if (claim?.found && !isAsClaimed(visit, claim, stamp))
    file.disowned = [...(file.disowned ?? []), ...claim.found.findings];
  // Deleting a weakened test does not repair it.
  if (stamp === '') displace({ findings: file.findings?.filter(({ rule }) => rule === 'weak-test') });
  Object.assign(file, { stamp, pending: true });
  return sighting(visit, file, 'agent');
}

function changedByOther(
  visit: Visit,
  file: Tracked,
  stamp: string,
  by: ObservedChange['by'],
  keepCopy = true,
): ObservedChange {
  const { session, baseline, cache } = visit;
  const key = JSON.stringify([session.id, file.path]);
  if (keepCopy) cache.set(key, visit.content(file.path));
  const baselines = [...new Set([baseline.recipeOf(file.origin ?? file.path), session.history.head?.commit ?? null])];
  const adopted = file.findings?.map(({ fingerprint }) => fingerprint) ?? [];
  file.inherited = { key, stamp, baselines, adopted };
  // It needs judging only to see whether the agent's findings are still there.
  const pending = file.findings || file.pending ? true : undefined;
  Object.assign(file, { stamp, pending, drafts: undefined, unknown: undefined });
  return sighting(visit, file, by);
}

/** For a file that git reports as unchanged and that has not been touched since the last look. */
function forgetIfSettled({ files, session, author }: Visit, file: Tracked): void {
  if (file.pending || file.origin) return;
  // Findings on such a file mean that git has been told to ignore it.
  displace(file);
  file.findings = undefined;
  // Someone else's work may only be stashed, and is still theirs when it comes back.
  const mayReturn = file.inherited && (author === 'agent' || session.history.head?.stash);
  if (!mayReturn && !file.drafts && !file.pins) files.delete(file.path);
}

function sighting({ content, movement }: Visit, file: Tracked, by: ObservedChange['by']): ObservedChange {
  const { path, clean = false } = file;
  file.clean = undefined;
  return {
    path,
    wasClean: clean,
    by,
    commit: movement.from,
    get text() {
      const text = content(path);
      return typeof text === 'string' || text === null ? text : undefined;
    },
  };
}
