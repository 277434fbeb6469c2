// A clone of a project that keeps its agent sessions on a branch, beside its history.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { present } from '../present.ts';

const CHECKPOINTS = 'entire/checkpoints/v1';
const HISTORY = ['--exclude=*entire/*', '--all'];
const UUID = /[\da-f]{8}(?=-[\da-f]{4}-)/;
/** A session's own commits come after its start, and may be all that is left of its branch. */
const SEARCHED_MS = 14 * 24 * 3600 * 1000;

export type Half = 'tuning' | 'measuring';

export interface Listing {
  /** The first eight digits of its UUID. */
  id: string;
  /** The blob of its longest transcript. */
  blob: string;
  size: number;
}

function git(mirror: string, args: string[], input?: string): string {
  return execFileSync('git', args, { cwd: mirror, input, encoding: 'utf8', maxBuffer: 2 ** 30 });
}

function lines(text: string): string[] {
  return text.split('\n').filter(Boolean);
}

/** Each checkpoint repeats its session's transcript so far. A mirror may lack the largest. */
export function listSessions(mirror: string, half: Half): Listing[] {
  const transcripts = new Map<string, Omit<Listing, 'id'>>();
  for (const line of lines(git(mirror, ['ls-tree', '-r', '--long', CHECKPOINTS]))) {
    const [, blob, size, folder] = /(\w+) +(\d+)\t(.*)\/full\.jsonl$/.exec(line) ?? [];
    if (blob && folder) transcripts.set(folder, { blob, size: Number(size) });
  }

  const longest = new Map<string, Listing>();
  for (const line of lines(git(mirror, ['grep', '"session_id"', CHECKPOINTS, '--', '*/metadata.json']))) {
    const [, folder = '', value = ''] = /:(.*)\/metadata\.json:(.*)/.exec(line) ?? [];
    const [id] = UUID.exec(value) ?? [];
    const transcript = transcripts.get(folder);
    if (!id || !transcript || halfOf(id) !== half) continue;
    if (transcript.size > (longest.get(id)?.size ?? 0)) longest.set(id, { id, ...transcript });
  }
  return [...longest.values()];
}

function halfOf(id: string): Half {
  return id < '8' ? 'tuning' : 'measuring';
}

export function readBlob(mirror: string, name: string): string {
  return git(mirror, ['cat-file', 'blob', name]);
}

export function objectsOf(mirror: string): string {
  return git(mirror, ['rev-parse', '--path-format=absolute', '--git-path', 'objects']).trim();
}

export function pathsAt(mirror: string, commit: string): string[] {
  return git(mirror, ['ls-tree', '-r', '-z', '--name-only', commit]).split('\0').filter(Boolean);
}

export interface History {
  mirror: string;
  commits: { id: string; at: number }[];
  /** Every path that any commit has had. */
  paths: Set<string>;
}

export function readHistory(mirror: string): History {
  const commits = lines(git(mirror, ['log', '--format=%H %ct', ...HISTORY])).map((line) => ({
    id: line.slice(0, 40),
    at: Number(line.slice(41)) * 1000,
  }));
  const paths = new Set(lines(git(mirror, ['log', '--format=', '--name-only', '--no-renames', ...HISTORY])));
  return { mirror, commits, paths };
}

/** The commit that has most of these files as given (null: not at all). Of equals, the last one before `at`. */
export function bestCommit({ mirror, commits }: History, files: Map<string, string | null>, at: number): string {
  const near = commits.filter((commit) => Math.abs(commit.at - at) < SEARCHED_MS);
  const candidates = near.length > 0 ? near : commits;
  const wanted = [...files].map(([path, text]) => ({ path, blob: text === null ? 'missing' : blobId(text) }));
  const names = candidates.flatMap(({ id }) => wanted.map(({ path }) => `${id}:${path}\n`));
  const found = lines(git(mirror, ['cat-file', '--batch-check=%(objectname)'], names.join('')));

  const scored = candidates.map((commit, row) => ({
    id: commit.id,
    matches: wanted.filter(({ blob }, column) => found[row * wanted.length + column]?.endsWith(blob)).length,
    isLater: commit.at > at,
    distance: Math.abs(commit.at - at),
  }));
  scored.sort((a, b) => b.matches - a.matches || Number(a.isLater) - Number(b.isLater) || a.distance - b.distance);
  return present(scored[0]).id;
}

function blobId(text: string): string {
  return createHash('sha1')
    .update(`blob ${Buffer.byteLength(text)}\0`)
    .update(text)
    .digest('hex');
}
