import type { Repo } from '../../workspace/repo.ts';
import { type Answer, type Flag, isAnswer } from '../compare/flag.ts';
import { append, sessionKeys, storedRecords, TAGS } from './journal.ts';
import { sessionFlags } from './session-flags.ts';

/** The flags of a session that the person has neither tagged nor cleared. */
export async function openFlags(repo: Repo, key: string | undefined): Promise<Flag[]> {
  const answered = answers(repo);
  return key ? (await sessionFlags(repo, key)).filter(({ id }) => !answered.has(id)) : [];
}

/** Every flag of every session, oldest first, with the tagged ones whose records have gone. */
export async function allFlags(repo: Repo): Promise<Flag[]> {
  const flags = new Map<string, Flag>();
  for (const key of sessionKeys(repo)) for (const flag of await sessionFlags(repo, key)) flags.set(flag.id, flag);
  for (const { id, flag } of answers(repo).values()) if (flag) flags.set(id, flag);
  return [...flags.values()].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

export function answers(repo: Repo): Map<string, Answer> {
  const known = storedRecords(repo, TAGS, isAnswer).filter((item) => item !== undefined);
  return new Map(known.map((item) => [item.id, item]));
}

export function answer(repo: Repo, given: readonly Answer[]): void {
  if (given.length > 0) append(repo, TAGS, given);
}
