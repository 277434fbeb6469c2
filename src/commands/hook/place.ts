import type { HookEvent } from '../../core/event.ts';
import type { Policy } from '../../core/policy.ts';
import { isCovered } from '../../engine/coverage.ts';
import { fileTypeOf } from '../../languages/index.ts';
import { roleOf } from '../../languages/roles.ts';
import type { TextStore } from '../../session/ports.ts';
import { type Cache, openCache } from '../../workspace/cache.ts';
import { openDisk, type WorkTree } from '../../workspace/disk.ts';
import type { Repo } from '../../workspace/repo.ts';
import { textsOf } from '../../workspace/sessions.ts';

/** An event, and the work tree in which it is being handled. */
export interface Place {
  repo: Repo;
  event: HookEvent;
  /** The files that the event edits, as git spells them. */
  edited: string[];
  disk: WorkTree;
  texts: TextStore;
  cache: Cache;
}

export function openPlace(repo: Repo, event: HookEvent, edited: string[]): Place {
  return { repo, event, edited, disk: openDisk(repo), texts: textsOf(repo, event.session), cache: openCache(repo) };
}

/** What the session needs to know of a file by its name. */
export function fileKinds(policy: Policy) {
  return {
    isCovered: (path: string) => isCovered(path, policy),
    isTest: (path: string) => roleOf(path, policy.config.tests) === 'test',
    isManifest: (path: string) => fileTypeOf(path)?.manifest === true,
  };
}
