import { plural } from '../../core/text.ts';
import { findRepo, type Repo } from '../../workspace/repo.ts';
import { openErrors } from '../../workspace/sessions.ts';
import { keyOf, latestKey, partsOf, readStored, stampOfStored, TAGS, writeStored } from '../records/journal.ts';
import { moveOldRecords } from '../records/old-records.ts';

const MARK = '◌ drift';

/** The status line of a session, by default the latest: the mark, and the number of open errors. Often empty. */
export async function statusOf(repo: Repo, session?: string): Promise<string> {
  await moveOldRecords(repo);
  const key = session === undefined ? latestKey(repo) : keyOf(session);
  const errors = openErrors(repo, session);
  const parts = [key && (await hasOpenFlags(repo, key)) && MARK, errors > 0 && `✗ ${plural(errors, 'error')}`];
  return parts.filter(Boolean).join('  ');
}

/** Answers Claude Code's status line payload. With none, as from tmux or a prompt, it is about the working folder. */
export async function statusFor(payload: string): Promise<string> {
  const { session_id: session, cwd, workspace } = JSON.parse(payload.trim() || '{}');
  const repo = findRepo(cwd ?? workspace?.current_dir ?? process.cwd());
  return repo ? statusOf(repo, typeof session === 'string' ? session : undefined) : '';
}

/** A client asks every few seconds, so the answer is kept for as long as the records stay the same. */
async function hasOpenFlags(repo: Repo, key: string): Promise<boolean> {
  const parts = partsOf(repo, key);
  if (parts.length === 0) return false;
  const stamp = stampOfStored(repo, [...parts, TAGS]);
  const kept = readStored(repo, `${key}.mark`);
  if (kept === `${stamp} true` || kept === `${stamp} false`) return kept.endsWith('true');
  const { openFlags } = await import('../records/tags.ts');
  const isMarked = (await openFlags(repo, key)).length > 0;
  writeStored(repo, `${key}.mark`, `${stamp} ${isMarked}`);
  return isMarked;
}
