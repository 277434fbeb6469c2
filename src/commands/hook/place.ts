import type { Edit, HookEvent } from '../../core/event.ts';
import type { Policy } from '../../core/policy.ts';
import { isCovered } from '../../engine/coverage.ts';
import { descriptorOf, fileTypeOf } from '../../languages/index.ts';
import { roleOf } from '../../languages/roles.ts';
import type { Baseline } from '../../session/baseline/source.ts';
import type { Copies, TextStore } from '../../session/ports.ts';
import type { Session } from '../../session/state.ts';
import { type BaselineFiles, baselineFiles } from '../../workspace/baseline.ts';
import { type Cache, openCache } from '../../workspace/cache.ts';
import { openCopies } from '../../workspace/copies.ts';
import { openDisk, type WorkTree } from '../../workspace/disk.ts';
import type { Repo } from '../../workspace/repo.ts';
import { quietAt } from '../../workspace/session-files.ts';
import { textsOf } from '../../workspace/sessions.ts';
import { inMemory } from '../../workspace/text-store.ts';
import { lastToldAt } from '../../workspace/told.ts';

/** Clients kill a hook after ten seconds. */
const GIT_DEADLINE_MS = 6000;

interface Standing {
  /** With paths as git spells them. */
  edits: readonly Edit[];
  /** It is the event's first work tree of its repository. */
  leads: boolean;
  /** The fingerprints that are open in the earlier ones. */
  openElsewhere: ReadonlySet<string>;
  canWrite: boolean;
}

/** An event, and the work tree in which it is being handled. */
export interface Place extends Standing {
  repo: Repo;
  event: HookEvent;
  edited: string[];
  disk: WorkTree;
  texts: TextStore;
  copies: Copies;
  cache: Cache;
}

export function openPlace(found: Repo, event: HookEvent, standing: Standing): Place {
  const repo = { ...found, deadline: Date.now() + GIT_DEADLINE_MS };
  const disk = openDisk(repo);
  const texts = standing.canWrite ? textsOf(repo, event.session) : inMemory(textsOf(repo, event.session));
  const edited = standing.edits.map(({ path }) => path);
  return { ...standing, repo, event, edited, disk, texts, copies: openCopies(texts, disk), cache: openCache(repo) };
}

/** The latest time by which the agent is known to have written nothing that is still unseen. */
export function quietUntil({ repo, event, canWrite }: Place, { history }: Session): number {
  // What cannot be remembered cannot be told from the person's work.
  if (!canWrite) return Infinity;
  // A session with no state may have had it under an earlier release.
  return Math.max(quietAt(repo, event), history.head ? 0 : lastToldAt(repo, event.session));
}

export function filesOf({ repo, cache }: Place, baseline: Baseline): BaselineFiles {
  return baselineFiles(repo, cache, baseline, (path) => descriptorOf(path) !== undefined);
}

/** What the session needs to know of a file by its name. */
export function fileKinds(policy: Policy) {
  return {
    isCovered: (path: string) => isCovered(path, policy),
    isTest: (path: string) => roleOf(path, policy.config.tests) === 'test',
    isCode: (path: string) => descriptorOf(path) !== undefined && roleOf(path, policy.config.tests) === 'source',
    isManifest: (path: string) => fileTypeOf(path)?.manifest === true,
  };
}
