import { git, readBlobs } from '../../workspace/git.ts';
import type { Repo } from '../../workspace/repo.ts';
import { TASK_REACH } from '../compare/asked/request.ts';
import { type Spec, specFrom } from '../compare/asked/spec.ts';
import { type Entry, isEntry } from '../compare/entry.ts';
import { flagsOf } from '../compare/find-flags.ts';
import { type CachedFlags, type Flag, isCachedFlags } from '../compare/flag.ts';
import { type TextAt, type Turn, turnsOf } from '../compare/turns.ts';
import { partsOf, readStored, stampOfStored, storedRecords, writeStored } from './journal.ts';

/** A session's flags, before the person's word on them. A turn that is over is compared only once. */
export async function sessionFlags(repo: Repo, key: string): Promise<Flag[]> {
  const parts = partsOf(repo, key);
  const stamp = stampOfStored(repo, parts);
  const [last] = storedRecords(repo, `${key}.flags`, isCachedFlags);
  if (last?.stamp === stamp) return last.flags;

  const entries = parts.flatMap((name) => storedRecords(repo, name, isEntry));
  const since = last?.settledUntil ?? 0;
  const turns = turnsOf(entries, await committedTexts(repo, entriesSince(entries, since)));
  const first = turns[0]?.prompt.at ?? since;
  const settled = last?.flags.filter(({ at }) => Date.parse(at) >= first && Date.parse(at) < since) ?? [];
  const unsettled = turns.filter(({ prompt }) => prompt.at >= since);
  const flags = [...settled, ...flagsOf(unsettled, specReader(repo))];
  const cached: CachedFlags = {
    stamp,
    flags,
    settledUntil: turns.findLast(({ overlaps }) => !overlaps)?.prompt.at ?? 0,
  };
  writeStored(repo, `${key}.flags`, JSON.stringify(cached));
  return flags;
}

/** With the turns just before, in which a task may have begun. */
function entriesSince(entries: readonly (Entry | undefined)[], since: number): (Entry | undefined)[] {
  const earlier = entries.filter((entry) => entry?.kind === 'prompt' && entry.at < since);
  const start = earlier.at(-TASK_REACH);
  return entries.slice(start ? entries.indexOf(start) : 0);
}

async function committedTexts(repo: Repo, entries: readonly (Entry | undefined)[]): Promise<TextAt> {
  const wanted = entries.flatMap((entry) =>
    entry?.kind === 'file' && entry.base && entry.by !== 'other' ? { commit: entry.base, path: entry.path } : [],
  );
  const names = [...new Set(wanted.map(({ commit, path }) => `${commit}:${path}`))];
  const bases = wanted.map(({ commit }) => commit);
  const [blobs, commits] = await Promise.all([readBlobs(repo, names), existing(repo, bases)]);
  const texts = new Map(names.map((name, index) => [name, blobs[index]]));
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

function specReader(repo: Repo): (turn: Turn) => Spec | undefined {
  const specs = new Map<string, Spec | undefined>();
  return ({ prompt: { spec } }) => {
    if (spec && !specs.has(spec.copy)) {
      const text = readStored(repo, spec.copy);
      specs.set(spec.copy, text?.trim() ? specFrom(spec.path, text) : undefined);
    }
    return spec && specs.get(spec.copy);
  };
}
