import { redact } from '../../core/secrets.ts';
import { readBlobs } from '../../workspace/git.ts';
import type { Repo } from '../../workspace/repo.ts';
import type { Entry, EntryOf } from '../compare/entry.ts';
import { hashLines, type LineHashes, patchFrom } from '../compare/patch.ts';

/** An entry with its whole text. A file's also names a commit that may have most of it, with its text there if known. */
export type Unstored = Entry & { near?: { commit: string; text?: string | null } };

/** The version of each file that was stored last, by `fileKey`. */
export type LastVersions = Map<string, LineHashes | undefined>;

export function fileKey({ root, path }: EntryOf<'file'>): string {
  return `${root}/${path}`;
}

/** Entries as they may be stored: with no credentials, and with a patch in place of each file's text. */
export async function toStore(repo: Repo, entries: readonly Unstored[], last: LastVersions): Promise<Entry[]> {
  const names = missingBlobs(entries, last);
  const contents = await readBlobs(repo, names);
  const blobs = new Map(names.map((name, index) => [name, contents[index]]));

  return entries.map(({ near, ...entry }) => {
    if (entry.kind !== 'file') return withoutCredentials(entry);
    if (typeof entry.text !== 'string') return entry;
    const previous = last.get(fileKey(entry));
    const committed = near?.text ?? (previous ? undefined : blobs.get(`${near?.commit}:${entry.path}`));
    const isFromCommit = near && typeof committed === 'string';
    const earlier = isFromCommit ? hashLines(committed) : previous;
    const now = hashLines(entry.text);
    last.set(fileKey(entry), now);
    const from = isFromCommit ? { commit: near.commit, lines: earlier?.lines.length } : { from: previous?.version };
    const pieces = patchFrom(earlier?.lines ?? [], now.lines, entry.text);
    return { ...entry, text: undefined, patch: { version: now.version, ...from, pieces } };
  });
}

/** Git is asked only for a file that is seen for the first time, and whose earlier text nobody has at hand. */
function missingBlobs(entries: readonly Unstored[], last: LastVersions): string[] {
  const seen = new Set<string>();
  return entries.flatMap((entry) => {
    if (entry.kind !== 'file' || typeof entry.text !== 'string' || seen.has(fileKey(entry))) return [];
    seen.add(fileKey(entry));
    const { near } = entry;
    return near && near.text === undefined && !last.get(fileKey(entry)) ? `${near.commit}:${entry.path}` : [];
  });
}

function withoutCredentials(entry: Exclude<Entry, { kind: 'file' }>): Entry {
  if (entry.kind === 'stop') return { ...entry, reply: redact(entry.reply) };
  if (entry.kind === 'plan') return { ...entry, text: redact(entry.text) };
  return { ...entry, text: redact(entry.text), task: entry.task && { ...entry.task, goal: redact(entry.task.goal) } };
}
