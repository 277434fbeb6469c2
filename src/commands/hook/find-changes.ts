import { fileTypeOf } from '../../languages/index.ts';
import { type Surveyed, surveyEdits, surveyTree } from '../../session/changes/survey.ts';
import { byPath, type Session } from '../../session/state.ts';
import { dirtyPaths, ignoredAmong } from '../../workspace/git.ts';
import type { Grounds } from './catch-up.ts';
import { fileKinds, type Place } from './place.ts';

/** An edit is looked for in its own files, and anything else in the whole tree. */
export async function findChanges(place: Place, session: Session, grounds: Grounds, now: number): Promise<Surveyed> {
  const { repo, event, edited } = place;
  const files = byPath(session.files);
  const input = { ...place, ...grounds, ...fileKinds(grounds.contract.policy), now };
  if (event.kind === 'after-edit') {
    const unknown = edited.filter((path) => !files.has(path));
    return surveyEdits(files, edited, await ignoredOf(unknown, place, grounds), input);
  }
  const between = session.surveyedAt === undefined ? 'found' : 'idle';
  const author = grounds.betweenTurns ? between : 'agent';
  const hasStash = Boolean(session.history.head?.stash);
  return surveyTree(files, { ...input, author, hasStash, dirty: new Set(await dirtyPaths(repo)) });
}

/** A file of the baseline is not ignored, and looking there first saves a git process: it is needed anyway. */
async function ignoredOf(paths: string[], { repo }: Place, { baselineFiles }: Grounds): Promise<Set<string>> {
  const code = paths.filter((path) => fileTypeOf(path));
  const befores = await baselineFiles.read(code);
  const added = paths.filter((path) => !befores[code.indexOf(path)]);
  return ignoredAmong(repo, added);
}
