import type { Repo } from '../workspace/repo.ts';
import { typedIn } from './compare/asked/request.ts';
import { patchOf } from './compare/changed/hunks.ts';
import type { Flag } from './compare/flag.ts';
import { keyOf, partsOf } from './records/journal.ts';
import { moveOldRecords } from './records/old-records.ts';
import { readTurns } from './records/read-session.ts';
import { shownFlags } from './records/tags.ts';

export interface StoryTurn {
  /** In milliseconds since the epoch. */
  at: number;
  endedAt?: number;
  prompt: string;
  reply: string;
  /** The files that the agent wrote to. */
  paths: string[];
  /** Its changes, net of what it took back. */
  patches(): { file: string; patch: string }[];
}

/** What the observer knows of a session, for the person alone: its turns, and the flags that were not cleared. */
export async function sessionStory(repo: Repo, session: string): Promise<{ turns: StoryTurn[]; flags: Flag[] }> {
  await moveOldRecords(repo);
  const parts = partsOf(repo, keyOf(session));
  if (parts.length === 0) return { turns: [], flags: [] };
  const turns = await readTurns(repo, parts);
  return {
    turns: turns.map((turn) => ({
      at: turn.prompt.at,
      endedAt: turn.endedAt,
      prompt: typedIn(turn),
      reply: turn.reply,
      paths: [...turn.paths],
      patches: () => turn.changes().map(({ path, hunks }) => ({ file: path, patch: patchOf(hunks) })),
    })),
    flags: await shownFlags(repo, keyOf(session), turns),
  };
}
