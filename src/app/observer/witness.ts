import type { HookEvent, Sighting } from '../../core/event.ts';
import type { Terms } from '../../core/terms.ts';
import type { Repo } from '../../workspace/repo.ts';

export interface Scene {
  repo: Repo;
  event: HookEvent;
  terms: Terms;
  sightings: readonly Sighting[];
  /** The files in which this session's agent has findings that it was told of before this event. */
  filesWithFindings: readonly string[];
}

/** Records an event for the observer. It returns nothing and never throws, so it cannot change what the hook says. */
export function witness(_scene: Scene): void {}
