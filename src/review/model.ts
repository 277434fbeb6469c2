// A review as data. `--format json` prints it, and the other formats only lay it out.
import type { Finding } from '../core/check.ts';
import type { Report } from '../report/index.ts';

export type FileKind = 'code' | 'test' | 'other';
export type Mention = Pick<Finding, 'rule' | 'kind' | 'severity' | 'file' | 'line' | 'message'>;
export type Item = Pick<Finding, 'rule' | 'kind' | 'file' | 'line' | 'message' | 'fingerprint' | 'sides'>;

export interface Run {
  verdict: 'passed' | 'failed' | 'unknown';
  command: string;
  failures: string[];
  /** Set where the same command failed last time, and only these test files changed in between. */
  afterOnlyTests?: string[];
}

export type Happening =
  | { kind: 'edit'; of: FileKind; files: string[]; count: number }
  | ({ kind: 'run' } & Run)
  | { kind: 'told' | 'fixed'; finding: Mention }
  | { kind: 'commit' };

export interface Turn {
  number: number;
  at: string;
  prompt?: string;
  reply?: string;
  events: Happening[];
}

export interface ChangedFile {
  path: string;
  kind: FileKind;
  status: 'added' | 'deleted' | 'moved' | 'modified';
  added: number;
  removed: number;
  /** Why to read it first. Empty for most. */
  reasons: string[];
}

export interface Runs {
  passed: number;
  failed: number;
  unknown: number;
  last: (Run & { turn: number }) | null;
  /** The code and tests that changed after the last run. */
  changedSince: string[];
}

export interface DriftFlag {
  id: string;
  kind: string;
  sentence: string;
  files: string[];
}

export interface Review extends Pick<Report, 'schema' | 'verdict' | 'base' | 'findings' | 'unchecked'> {
  /** Null for a branch, as are `runs`. */
  session: { id: string; startedAt: string; endedAt: string } | null;
  /** In the order in which to read them. */
  files: ChangedFile[];
  fixed: (Mention & { turn: number })[];
  review: Item[];
  runs: Runs | null;
  /** The state of each row of `vigia verify`, if it has run on the files as they are. */
  verified: Partial<Record<'tests' | 'coverage' | 'proof', string>> | null;
  turns: Turn[];
  drift: DriftFlag[];
}
