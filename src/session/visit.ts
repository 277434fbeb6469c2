import type { HookEvent } from '../core/event.ts';
import type { Policy } from '../core/policy.ts';
import { roleOf } from '../core/roles.ts';
import { hash } from '../core/text.ts';
import type { Cache } from '../workspace/cache.ts';
import type { Content } from '../workspace/files.ts';
import type { Repo } from '../workspace/repo.ts';
import type { Baseline } from './baseline.ts';
import type { Movement } from './history.ts';
import type { Session, State, Tracked } from './state.ts';

/** Everything that the steps of one event share. */
export interface Visit {
  repo: Repo;
  event: HookEvent;
  /** The files that the event edits. */
  edited: readonly string[];
  /** Whose doing the changes since the previous event are, unless another session claims them. */
  author: 'agent' | 'found' | 'idle';
  state: State;
  session: Session;
  /** The session as it was left, if this event resumes it. */
  resumed?: Session;
  /** The session's files, by path. */
  files: Map<string, Tracked>;
  /** Their stamps as this event found them. */
  earlierStamps: ReadonlyMap<string, string>;
  policy: Policy;
  cache: Cache;
  baseline: Baseline;
  movement: Movement;
  /** A file as it is on disk, read once. */
  content(path: string): Content;
}

/** From here on, these findings vanish without being called resolved, until they are found again. */
export function displace({ findings = [] }: Pick<Tracked, 'findings'>): void {
  for (const finding of findings) finding.displaced = true;
}

export function isTest({ policy }: Visit, path: string): boolean {
  return roleOf(path, policy.config.tests) === 'test';
}

/** Tells texts apart well enough, at a cost that does not grow with them. */
export function sketch(content: Content): string {
  if (typeof content !== 'string') return '';
  let sample = String(content.length);
  for (let at = 0, step = Math.ceil(content.length / 500); at < content.length; at += step) sample += content[at];
  return hash(sample);
}
