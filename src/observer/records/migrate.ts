import { readdirSync, rmdirSync, utimesSync } from 'node:fs';
import { groupBy } from '../../core/collections.ts';
import { redact } from '../../core/secrets.ts';
import { readOwn, removeOwn, statOf } from '../../workspace/files.ts';
import type { Repo } from '../../workspace/repo.ts';
import { isEntry } from '../compare/entry.ts';
import { isAnswer } from '../compare/flag.ts';
import { append, keyIn, pathOf, recordsIn, TAGS, writeStored } from './journal.ts';
import { type LastVersions, toStore } from './to-store.ts';

// Version 0.1 stored whole files and prompts as they were. Each file is written anew before the old one goes, so that
// an interruption loses nothing.

const SESSION_FILE = /^[0-9a-f]{16}\.(.+\.)?(jsonl|spec|flags|mark)(\.\d+\.tmp)?$/;

export async function migrate(repo: Repo, folder: string, deadline: number): Promise<void> {
  moveTags(repo, `${folder}/${TAGS}`);
  const names = readdirSync(folder).filter((name) => SESSION_FILE.test(name));
  // A session's flags are worked out from its specs, so those must have arrived before it does.
  const specsFirst = names.sort().sort((a, b) => Number(b.endsWith('.spec')) - Number(a.endsWith('.spec')));
  for (const files of groupBy(specsFirst, keyIn).values()) {
    if (Date.now() > deadline) return;
    const versions: LastVersions = new Map();
    for (const name of files) await moveFile(repo, `${folder}/${name}`, name, versions);
  }
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}

function moveTags(repo: Repo, path: string): void {
  const answers = recordsIn(readOwn(path) ?? '', isAnswer).filter((answer) => answer !== undefined);
  // A tag is the person's own words.
  const clean = (key: string, value: unknown) => (typeof value === 'string' && key !== 'tag' ? redact(value) : value);
  if (answers.length > 0) append(repo, TAGS, JSON.parse(JSON.stringify(answers, clean)));
  removeOwn(path);
}

/** Flags and marks are only derived, and are dropped. */
async function moveFile(repo: Repo, path: string, name: string, versions: LastVersions): Promise<void> {
  const [stats, text] = [statOf(path), readOwn(path)];
  if (!stats || text === undefined) return;
  if (/\.(jsonl|spec)$/.test(name)) {
    // The zero puts a part before any that this version has written on the same day.
    const target = name.replace(/^(\w+\.\d+\.)(?=\w+\.jsonl)/, (start) => `${start}0`);
    writeStored(repo, target, name.endsWith('.spec') ? redact(text) : await journalFrom(repo, text, versions));
    // Age decides when a record goes, and which session is the latest.
    utimesSync(pathOf(repo, target), stats.atime, stats.mtime);
  }
  removeOwn(path);
}

async function journalFrom(repo: Repo, text: string, versions: LastVersions): Promise<string> {
  const records = recordsIn(text, isEntry);
  const entries = records
    .filter((entry) => entry !== undefined)
    .map((entry) => (entry.kind === 'file' && entry.base ? { ...entry, near: { commit: entry.base } } : entry));
  const stored = (await toStore(repo, entries, versions)).values();
  // A damaged record keeps its place: the work after it may answer a prompt that it held.
  return records.map((record) => `${JSON.stringify(record ? stored.next().value : null)}\n`).join('');
}
