import type { Repo } from '../workspace/repo.ts';
import { typedIn } from './compare/asked/request.ts';
import type { Flag } from './compare/flag.ts';
import { keyOf, partsOf } from './records/journal.ts';
import { moveOldRecords } from './records/old-records.ts';
import { readTurns } from './records/read-session.ts';
import { shownFlags } from './records/tags.ts';

export interface StoryTurn {
  /** In milliseconds since the epoch. */
  at: number;
  prompt: string;
  reply: string;
}

/** What the observer knows of a session, for the person alone: the flags that were not cleared, and what was said. */
export async function sessionStory(
  repo: Repo,
  session: string,
  withWords: boolean,
): Promise<{ turns: StoryTurn[]; flags: Flag[] }> {
  await moveOldRecords(repo);
  const parts = partsOf(repo, keyOf(session));
  if (parts.length === 0) return { turns: [], flags: [] };
  const turns = withWords ? await readTurns(repo, parts) : undefined;
  return {
    turns: turns?.map((turn) => ({ at: turn.prompt.at, prompt: typedIn(turn), reply: turn.reply })) ?? [],
    flags: await shownFlags(repo, keyOf(session), turns),
  };
}
