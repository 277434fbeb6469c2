import { lazy } from '../../core/lazy.ts';
import { committed, type FileSource, workTree } from '../../engine/whole-change.ts';
import { git, records } from '../../workspace/git.ts';
import type { Repo } from '../../workspace/repo.ts';

// A file that cannot be read looks like one that is not there. For a verdict, the two have to be told apart.

export const INDEX = ':0';
/** What a byte that is not UTF-8 has become in a name. */
const UNDECODED = '\uFFFD';
const BAD_NAME = { reason: 'its name is not UTF-8' };
const NO_BLOB = { reason: 'git cannot give its committed text' };

/** The files of a commit or of the index. Without a commit, as before the first one, there are none. */
export function filesIn(repo: Repo, commit: string | undefined): FileSource {
  if (!commit) return committed(repo, commit);
  const listing = commit === INDEX ? ['ls-files', '--stage', '-z'] : ['ls-tree', '-r', '-z', commit];
  const listed = lazy(async () => {
    const files = records(await git(repo, listing)).filter((entry) => entry.startsWith('100'));
    return new Set(files.map((entry) => entry.slice(entry.indexOf('\t') + 1)));
  });
  return async (paths) => {
    const contents = await committed(repo, commit)(paths);
    const present = contents.includes(null) ? await listed() : undefined;
    return paths.map((path, index) => {
      const lost = path.includes(UNDECODED) ? BAD_NAME : NO_BLOB;
      return contents[index] ?? (present?.has(path) ? lost : null);
    });
  };
}

/** The work tree. What a sparse checkout leaves off the disk is as in the index. */
export function filesOnDisk(repo: Repo): FileSource {
  const leftOut = lazy(async () => {
    const entries = records(await git(repo, ['ls-files', '-t', '-z']));
    return new Set(entries.filter((entry) => entry.startsWith('S ')).map((entry) => entry.slice(2)));
  });
  return async (paths) => {
    const contents = await workTree(repo)(paths);
    if (!contents.includes(null)) return contents;
    const skipped = await leftOut();
    const sparse = paths.filter((path, index) => contents[index] === null && skipped.has(path));
    const staged = await filesIn(repo, INDEX)(sparse);
    const stagedByPath = new Map(sparse.map((path, index) => [path, staged[index]]));
    return paths.map(
      (path, index) => contents[index] ?? stagedByPath.get(path) ?? (path.includes(UNDECODED) ? BAD_NAME : null),
    );
  };
}

/** The files that git stores through a filter, such as git-crypt's or LFS's: what it holds is not their text. */
export async function behindFilters(repo: Repo, paths: readonly string[]): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const output = await git(repo, ['check-attr', '-z', '--stdin', 'filter'], { input: `${paths.join('\0')}\0` });
  const filters = [...output.matchAll(/([^\0]*)\0filter\0([^\0]*)\0/g)];
  return new Map(
    filters
      .filter(([, , filter]) => filter !== 'unspecified' && filter !== 'unset')
      .map(([, path = '', filter]) => [path, `git stores it through the filter ${filter}, so it cannot be compared`]),
  );
}
