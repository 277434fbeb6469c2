import type { HookEvent } from '../../core/event.ts';
import type { Terms } from '../../core/terms.ts';
import type { Cache } from '../../workspace/cache.ts';
import type { Content } from '../../workspace/files.ts';
import type { Repo } from '../../workspace/repo.ts';
import type { Baseline } from './baseline.ts';
import type { Movement } from './history.ts';
import type { Session, State, Tracked } from './state.ts';

/** Everything that the steps of one event share. */
export interface Visit {
  repo: Repo;
  event: HookEvent;
  state: State;
  session: Session;
  /** The session's files, by path. */
  files: Map<string, Tracked>;
  /** Their stamps as this event found them. */
  earlierStamps: ReadonlyMap<string, string>;
  terms: Terms;
  cache: Cache;
  baseline: Baseline;
  movement: Movement;
  /** A file as it is on disk, read once. */
  content(path: string): Content;
}

/** From here on, these findings vanish without being called resolved, until they are found again. */
export function displace(file: Tracked, { draftsOnly = false } = {}): void {
  for (const finding of file.findings ?? []) if (!draftsOnly || finding.draft) finding.displaced = true;
}
