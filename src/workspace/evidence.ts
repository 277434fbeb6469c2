import { join } from 'node:path';
import type { Finding } from '../core/check.ts';
import { parseJson } from '../core/text.ts';
import { ensureFolder, ownFilesIn, readOwn, removeOwn, stampOf, writeOwn } from './files.ts';
import type { Repo } from './repo.ts';

// What `vigia verify` found lies in this work tree's git directory, each result under the hash of its inputs.

const FOLDER = 'verify';
const MAX_KEPT = 100;
const MAX_VERIFICATIONS = 20;

/** What one `verify` showed, for those who ask later. */
export interface Verification {
  /** When it began. */
  at: number;
  /** The key of the snapshot that it ran on. */
  tree: string;
  /** Its rows, by name. */
  states: Partial<Record<'tests' | 'coverage' | 'proof', string>>;
  findings: Finding[];
  failures: { name: string; file: string; line: number }[];
  /** The task's anchors that failed, on this code or the old, and those that passed. Each with its content's id. */
  anchors: Record<'red' | 'green', Record<string, string>>;
}

interface Kept<T> {
  value: T;
  /** Of what git does not keep: installed tools, generated code. */
  stamps: Record<string, string>;
}

export function keptResult<T>(repo: Repo, key: string): Kept<T> | undefined {
  const kept: Partial<Kept<T>> = Object(parseJson(readOwn(pathOf(repo, key))));
  const { value, stamps } = kept;
  const holds = stamps && Object.entries(stamps).every(([path, stamp]) => stampOf(path) === stamp);
  return holds && value !== undefined ? { value, stamps } : undefined;
}

/** Where the git directory cannot be written, nothing is kept. */
export function keepResult(repo: Repo, key: string, value: unknown, restsOn: Iterable<string> = []): void {
  const stamps = Object.fromEntries(Array.from(restsOn, (path) => [path, stampOf(path)]));
  try {
    ensureFolder(join(repo.gitDir, 'vigia'));
    ensureFolder(join(repo.gitDir, 'vigia', FOLDER));
    writeOwn(pathOf(repo, key), JSON.stringify({ value, stamps }));
  } catch {
    return;
  }
  for (const { path } of ownFilesIn(join(repo.gitDir, 'vigia'), FOLDER).slice(MAX_KEPT)) removeOwn(path);
}

/** The latest first. */
export function verifications(repo: Repo): Verification[] {
  return keptResult<Verification[]>(repo, 'history')?.value ?? [];
}

export function addVerification(repo: Repo, verification: Verification): void {
  const isSame = ({ tree, states }: Verification) =>
    tree === verification.tree && states.proof === verification.states.proof;
  const others = verifications(repo).filter((each) => !isSame(each));
  keepResult(repo, 'history', [verification, ...others].slice(0, MAX_VERIFICATIONS));
}

/** A verification as a run of the tests, if it ran any. */
export function runOf({ states: { tests }, failures }: Verification) {
  if (failures.length > 0) return { verdict: 'failed', failures } as const;
  return tests === 'proven' ? ({ verdict: 'passed', failures } as const) : undefined;
}

/** Those that ran on the work tree as it is now, the latest first. */
export async function currentVerifications(repo: Repo): Promise<Verification[]> {
  const all = verifications(repo);
  if (all.length === 0) return [];
  const { keyOfSnapshot, takeSnapshot } = await import('./snapshot.ts');
  const now = keyOfSnapshot(await takeSnapshot(repo));
  return all.filter(({ tree }) => tree === now);
}

function pathOf({ gitDir }: Repo, key: string): string {
  return join(gitDir, 'vigia', FOLDER, `${key}.json`);
}
