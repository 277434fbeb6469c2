import { isEntry } from '../../observer/entry.ts';
import { type Answer, type Flag, isAnswer } from '../../observer/flag.ts';
import { flagsOf } from '../../observer/observe.ts';
import { type Spec, specFrom } from '../../observer/spec.ts';
import { type TextAt, turnsOf } from '../../observer/turns.ts';
import { git, readBlobs } from '../../workspace/git.ts';
import type { Repo } from '../../workspace/repo.ts';
import { append, folderOf, partsOf, readStored, recordsIn, sessionKeys, TAGS } from './journal.ts';

/** A session's flags as its journal gives them, before the person's word on them. */
async function observe(repo: Repo, key: string): Promise<Flag[]> {
  const entries = partsOf(repo, key).flatMap((name) => recordsIn(readStored(repo, name), isEntry));
  const wanted = entries.flatMap((entry) =>
    entry?.kind === 'file' && entry.base && entry.by !== 'other' ? `${entry.base}:${entry.path}` : [],
  );
  const specs = new Map<string, Spec | undefined>();
  return flagsOf(turnsOf(entries, await committedTexts(repo, wanted)), ({ prompt: { spec } }) => {
    if (spec && !specs.has(spec.copy)) {
      const text = readStored(repo, spec.copy);
      specs.set(spec.copy, text?.trim() ? specFrom(spec.path, text) : undefined);
    }
    return spec && specs.get(spec.copy);
  });
}

async function committedTexts(repo: Repo, wanted: readonly string[]): Promise<TextAt> {
  // A path that is missing from a commit is a new file, unless it is the commit that has gone.
  const commits = wanted.map((name) => name.slice(0, name.indexOf(':')));
  const names = [...new Set(wanted)];
  const [blobs, present] = await Promise.all([readBlobs(repo, names), commitsAmong(repo, [...new Set(commits)])]);
  const texts = new Map(names.map((name, index) => [name, blobs[index]]));
  return (commit, path) => {
    const text = texts.get(`${commit}:${path}`);
    return typeof text === 'string' || (text === null && present.has(commit)) ? text : undefined;
  };
}

async function commitsAmong(repo: Repo, ids: readonly string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const answer = await git(repo, ['cat-file', '--batch-check=%(objectname)'], { input: `${ids.join('\n')}\n` });
  return new Set(answer.split('\n'));
}

/** The flags of a session that the person has neither tagged nor cleared. */
export async function openFlags(repo: Repo, key: string | undefined): Promise<Flag[]> {
  const answered = answers(repo);
  return key ? (await observe(repo, key)).filter(({ id }) => !answered.has(id)) : [];
}

/** Every flag of every session, oldest first, with the tagged ones whose records have gone. */
export async function allFlags(repo: Repo): Promise<Flag[]> {
  const flags = new Map<string, Flag>();
  for (const key of sessionKeys(repo)) for (const flag of await observe(repo, key)) flags.set(flag.id, flag);
  for (const { id, flag } of answers(repo).values()) if (flag) flags.set(id, flag);
  return [...flags.values()].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

export function answers(repo: Repo): Map<string, Answer> {
  const known = recordsIn(readStored(repo, TAGS), isAnswer).filter((item) => item !== undefined);
  return new Map(known.map((item) => [item.id, item]));
}

export function answer(repo: Repo, given: readonly Answer[]): void {
  if (given.length > 0) append(repo, `${folderOf(repo)}/${TAGS}`, given);
}
