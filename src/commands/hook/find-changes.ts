import { fileTypeOf } from '../../languages/index.ts';
import { type EditedFile, type Surveyed, surveyEdits, surveyTree } from '../../session/changes/survey.ts';
import { byPath, type Session, type TrackedFiles } from '../../session/state.ts';
import { dirtyPaths, ignoredAmong } from '../../workspace/git.ts';
import type { Grounds } from './catch-up.ts';
import { fileKinds, type Place } from './place.ts';

/** An edit is looked for in its own files, and anything else in the whole tree. */
export async function findChanges(place: Place, session: Session, grounds: Grounds, now: number): Promise<Surveyed> {
  const { repo, event, cache } = place;
  const files = byPath(session.files);
  const input = { ...place, ...grounds, ...fileKinds(grounds.contract.policy), now, agent: event.agent ?? '' };
  if (event.kind === 'after-edit') return surveyEdits(files, await editedFiles(place, files, grounds), input);
  const hasStash = Boolean(session.history.head?.stash);
  return surveyTree(files, { ...input, hasStash, dirty: new Set(await dirtyPaths(repo, cache)) });
}

/** A file of the baseline is not ignored, and looking there first saves a git process: it is needed anyway. */
async function editedFiles({ repo, edits, edited }: Place, files: TrackedFiles, { baselineFiles }: Grounds) {
  const unknown = edited.filter((path) => !files.has(path));
  const code = unknown.filter((path) => fileTypeOf(path));
  const contents = await baselineFiles.read(code);
  const baselines = new Map(code.map((path, index) => [path, contents[index]]));
  const added = unknown.filter((path) => !baselines.get(path));
  const ignored = await ignoredAmong(repo, added);
  return edits.map(({ path, before }): EditedFile => {
    const isAsBaseline = baselines.has(path) && before === baselines.get(path);
    return { path, isIgnored: ignored.has(path), before, isAsBaseline };
  });
}
