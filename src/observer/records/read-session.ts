import { redact } from '../../core/secrets.ts';
import { git, readBlobs } from '../../workspace/git.ts';
import type { Repo } from '../../workspace/repo.ts';
import { TASK_REACH } from '../compare/asked/request.ts';
import { type Entry, type EntryOf, isEntry } from '../compare/entry.ts';
import { applyPatch } from '../compare/patch.ts';
import { type TextAt, type Turn, turnsOf } from '../compare/turns.ts';
import { storedRecords } from './journal.ts';

type Records = readonly (Entry | undefined)[];

/** A session's turns. Only those from `since` on are sure to have their changes. */
export async function readTurns(repo: Repo, parts: readonly string[], since = 0): Promise<Turn[]> {
  const records = parts.flatMap((name) => storedRecords(repo, name, isEntry));
  const recent = filesIn(recordsSince(records, since));
  const paths = new Set(recent.map(({ path }) => path));
  // A patch builds on the one before it, so a file is needed from its first.
  const files = filesIn(records).filter(({ path }) => paths.has(path));
  const textAt = await committedTexts(repo, [
    ...recent.flatMap(({ base, path, by }) => (base && by !== 'other' ? { commit: base, path } : [])),
    ...files.flatMap(({ patch, path }) => (patch?.commit ? { commit: patch.commit, path } : [])),
  ]);
  const texts = restoredTexts(files, textAt);
  const restored = records.map((entry) =>
    entry?.kind === 'file' && entry.patch ? { ...entry, text: texts.get(entry.patch.version) } : entry,
  );
  return turnsOf(restored, textAt);
}

function filesIn(records: Records): EntryOf<'file'>[] {
  return records.filter((entry) => entry?.kind === 'file');
}

/** With the turns just before, in which a task may have begun. */
function recordsSince(records: Records, since: number): Records {
  const earlier = records.filter((entry) => entry?.kind === 'prompt' && entry.at < since);
  const start = earlier.at(-TASK_REACH);
  return records.slice(start ? records.indexOf(start) : 0);
}

/** By version. One whose earlier text has been lost is left out. */
function restoredTexts(files: readonly EntryOf<'file'>[], textAt: TextAt): Map<string, string> {
  const versions = new Map<string, string[]>();
  for (const { path, patch } of files) {
    if (!patch) continue;
    const { commit, lines, from, version, pieces } = patch;
    const earlier = commit ? textAt(commit, path)?.split('\n') : from === undefined ? [] : versions.get(from);
    // Behind a filter, what git holds is not the text that the patch was made from.
    if (earlier && (!commit || earlier.length === lines)) versions.set(version, applyPatch(earlier, pieces));
  }
  return new Map([...versions].map(([version, lines]) => [version, lines.join('\n')]));
}

async function committedTexts(repo: Repo, wanted: readonly { commit: string; path: string }[]): Promise<TextAt> {
  const names = [...new Set(wanted.map(({ commit, path }) => `${commit}:${path}`))];
  const bases = wanted.map(({ commit }) => commit);
  const [blobs, commits] = await Promise.all([readBlobs(repo, names), existing(repo, bases)]);
  // The stored lines have lost their credentials, and must not look changed for it.
  const texts = new Map(blobs.map((blob, index) => [names[index], typeof blob === 'string' ? redact(blob) : blob]));
  return (commit, path) => {
    if (commit === null) return null;
    const text = texts.get(`${commit}:${path}`);
    // A file that is missing from a commit is new, unless it is the commit that has gone.
    return typeof text === 'string' || (text === null && commits.has(commit)) ? text : undefined;
  };
}

async function existing(repo: Repo, commits: readonly string[]): Promise<Set<string>> {
  if (commits.length === 0) return new Set();
  const input = `${[...new Set(commits)].join('\n')}\n`;
  return new Set((await git(repo, ['cat-file', '--batch-check=%(objectname)'], { input })).split('\n'));
}
