import type { Repo } from '../../workspace/repo.ts';
import { type Answer, type Flag, isAnswer } from '../compare/flag.ts';
import type { Turn } from '../compare/turns.ts';
import { append, sessionKeys, storedRecords, TAGS } from './journal.ts';
import { sessionFlags } from './session-flags.ts';

/** The flags of a session that the person has neither tagged nor cleared. */
export async function openFlags(repo: Repo, key: string | undefined): Promise<Flag[]> {
  return key ? (await shownFlags(repo, key)).filter(({ tag }) => tag === null) : [];
}

/** The flags of a session that the person has not cleared, with their tags. */
export async function shownFlags(repo: Repo, key: string, turns?: Turn[]): Promise<Flag[]> {
  const answered = answers(repo);
  const tagged = taggedFlags(answered);
  return (await sessionFlags(repo, key, turns)).flatMap(
    (flag) => tagged.get(subjectOf(flag)) ?? (answered.has(flag.id) ? [] : flag),
  );
}

/** Every flag of every session, oldest first, with the tagged ones whose records have gone. */
export async function allFlags(repo: Repo): Promise<Flag[]> {
  const flags = new Map<string, Flag>();
  for (const key of sessionKeys(repo))
    for (const flag of await sessionFlags(repo, key)) flags.set(subjectOf(flag), flag);
  const all = new Map([...flags, ...taggedFlags(answers(repo))]);
  return [...all.values()].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

function taggedFlags(answered: ReadonlyMap<string, Answer>): Map<string, Flag> {
  return new Map([...answered.values()].flatMap(({ flag }) => (flag ? [[subjectOf(flag), flag] as const] : [])));
}

/** What a flag is about. Its id will not do: that changes when a credential is taken out of an old prompt. */
function subjectOf({ session, at, kind, changes }: Flag): string {
  return [session, at, kind, ...(kind === 'off-spec' ? [] : changes.map(({ file }) => file))].join('\0');
}

export function answers(repo: Repo): Map<string, Answer> {
  const known = storedRecords(repo, TAGS, isAnswer).filter((item) => item !== undefined);
  return new Map(known.map((item) => [item.id, item]));
}

export function answer(repo: Repo, given: readonly Answer[]): void {
  if (given.length > 0) append(repo, TAGS, given);
}
