import { closeSync, openSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { firstIndex } from '../core/collections.ts';
import { Undecidable } from '../core/errors.ts';
import { hash, parseJson } from '../core/text.ts';
import { ensureFolder, readOwn, stampOf, statOf, writeOwn } from '../workspace/files.ts';
import type { Repo } from '../workspace/repo.ts';

// The index is a header, then sorted records of a fingerprint and the offset of its file's line, then a line of JSON for
// each file. An edit searches the records in place, so what it costs does not grow with the project.

export interface IndexedFile {
  path: string;
  /** Spares reading a file that was not touched. */
  stamp: string;
  /** A hash of its text, which spares fingerprinting one that was only touched. */
  content: string;
  fingerprints: string[];
}

/** Changes with the layout, and with the way in which fingerprints are made. */
const FORMAT = 'functions-1';
const KEY = 16;
const NUMBER = 10;
const RECORD = KEY + NUMBER;
const HEADER = FORMAT.length + KEY + NUMBER;
/** Stands for the checkout in an index that time did not allow to finish. */
export const UNFINISHED = '-'.repeat(KEY);

const pathOf = (repo: Repo) => join(repo.gitDir, 'vigia', 'functions');
const padded = (number: number) => String(number).padStart(NUMBER, '0');

/** Changes whenever HEAD moves, which may bring in any number of functions. */
export function checkoutOf({ gitDir }: Repo): string {
  return hash(['HEAD', 'logs/HEAD', 'reftable/tables.list'].map((name) => stampOf(join(gitDir, name))).join());
}

/** Whether the index is missing, unfinished, or older than the checkout. It costs no git process. */
export function isIndexStale(repo: Repo): boolean {
  return withIndex(repo, (read) => read(FORMAT.length, KEY)) !== checkoutOf(repo);
}

/** A stale index may still have the answer; that it has none means nothing. */
export function lookUp(repo: Repo, fingerprint: string): string[] {
  const paths = withIndex(repo, (read) => {
    const count = Number(read(HEADER - NUMBER, NUMBER)) || 0;
    const recordAt = (index: number) => read(HEADER + index * RECORD, RECORD);
    const found: string[] = [];
    for (let at = firstIndex(count, (index) => recordAt(index) >= fingerprint); at < count; at++) {
      const record = recordAt(at);
      if (!record.startsWith(fingerprint)) break;
      const line = read(HEADER + count * RECORD + (Number(record.slice(KEY)) || 0), 4096);
      const path = parseJson(/"path":("(?:[^"\\]|\\.)*")/.exec(line)?.[1]);
      if (typeof path === 'string') found.push(path);
    }
    return found;
  });
  if (!paths?.length && isIndexStale(repo))
    throw new Undecidable("the index of the project's functions is not up to date");
  return paths ?? [];
}

function withIndex<T>(repo: Repo, work: (read: (offset: number, length: number) => string) => T): T | undefined {
  if (!statOf(pathOf(repo))?.isFile()) return undefined;
  const file = openSync(pathOf(repo), 'r');
  const read = (offset: number, length: number) => {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.toString('utf8', 0, readSync(file, bytes, 0, length, offset));
  };
  try {
    return read(0, FORMAT.length) === FORMAT ? work(read) : undefined;
  } finally {
    closeSync(file);
  }
}

/** What is damaged is left out, and so is indexed again. */
export function loadIndex(repo: Repo): IndexedFile[] {
  const text = readOwn(pathOf(repo)) ?? '';
  if (!text.startsWith(FORMAT)) return [];
  const lines = text.split('\n').slice(1);
  return lines.map(parseJson).filter((file): file is IndexedFile => Array.isArray(Object(file).fingerprints));
}

export function saveIndex(repo: Repo, files: readonly IndexedFile[], checkout: string): void {
  const lines: string[] = [];
  const records: string[] = [];
  let offset = 0;
  for (const file of files) {
    const line = `\n${JSON.stringify(file)}`;
    for (const fingerprint of file.fingerprints) records.push(fingerprint + padded(offset));
    lines.push(line);
    offset += Buffer.byteLength(line);
  }
  ensureFolder(dirname(pathOf(repo)));
  writeOwn(pathOf(repo), FORMAT + checkout + padded(records.length) + records.sort().join('') + lines.join(''));
}
