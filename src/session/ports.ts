import type { Evidence, TrackedFinding } from '../core/check.ts';
import type { Head, Move } from './baseline/history-state.ts';
import type { BaselineSource } from './baseline/source.ts';
import type { TrackedFile } from './state.ts';

// All that the session's transitions may ask of the world. They change nothing that they are given.

/** Null for a missing file, undefined for one that is binary, too large or unreadable. */
export type Text = string | null | undefined;

export interface Disk {
  stampOf(path: string): string;
  /** For a missing file, the latest time at which it can have gone. */
  changedAt(path: string): number;
  textOf(path: string): Text;
}

/** Texts that cannot be had again. Either call gives nothing when the disk fails. */
export interface TextStore {
  save(text: string): string | undefined;
  load(name: string): string | undefined;
}

/** Copies of files, which are stored without their credentials. */
export interface Copies {
  save(text: string): string | undefined;
  /** A line gets its credentials back if the file at `path` still has it. */
  load(name: string, path: string): string | undefined;
}

export interface Commits {
  movesBetween(old: Head, now: Head, since: number): Promise<Move[]>;
  commitOf(revision: string): Promise<string | undefined>;
  mergeBase(one: string, other: string): Promise<string | undefined>;
  /** The candidates that `commit` descends from, less those that another of them descends from. */
  nearestAncestors(candidates: string[], commit: string): Promise<string[]>;
  pathsBetween(from: string | undefined, to: string): Promise<string[]>;
  /** Each path that changed, with the path that it has in the later commit. */
  renamesBetween(from: string, to: string): Promise<Map<string, string>>;
}

export interface Verdict {
  findings: TrackedFinding[];
  evidence: Evidence[];
  dependsOnOthers: boolean;
}

export interface Comparer {
  /** What the file's tests have lost since a commit, or since it had this text. */
  testsSince(file: TrackedFile, form: { commit: string } | { text: string }): Promise<Verdict | undefined>;
  /** The file with another text, against another baseline. */
  asIf(file: TrackedFile, text: Text, baseline: BaselineSource): Promise<Verdict & { baselineText: string }>;
}
