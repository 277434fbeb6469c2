import type { CheckContext } from '../engine/context.ts';
import { isWorthReading } from '../engine/coverage.ts';
import { type FileVerdict, judge, type LoadOthers } from '../engine/judge.ts';
import { type ParsedChange, type Revision, read } from '../engine/parsed-change.ts';
import type { Content } from '../workspace/files.ts';
import { type Baseline, openBaseline, type Recipe } from './baseline.ts';
import type { Tracked } from './state.ts';
import type { Visit } from './visit.ts';

/** The session's files, read against one baseline. */
export interface Library {
  bench: CheckContext;
  /** Reads these files in one go, for `readingOf` to find. */
  load(files: readonly Tracked[]): Promise<unknown>;
  /** Nothing for a file that is as in the baseline. */
  readingOf(file: Tracked): Promise<ParsedChange | undefined>;
  /** The file as if it had another text. */
  readAs(file: Tracked, content: Content): Promise<ParsedChange>;
  othersThan(file: Tracked): LoadOthers;
  judge(file: Tracked, reading: ParsedChange): Promise<FileVerdict>;
  /** The same files against another baseline. */
  against(recipe: Recipe, bench?: CheckContext): Library;
}

export function openLibrary(visit: Visit, all: readonly Tracked[], baseline: Baseline, bench: CheckContext): Library {
  const readings = new Map<Tracked, ParsedChange | undefined>();
  const load = async (files: readonly Tracked[]) => {
    const unread = files.filter((file) => !readings.has(file));
    for (const [index, revision] of (await revisionsOf(visit, baseline, unread)).entries()) {
      readings.set(unread[index] as Tracked, isWorthReading(revision) ? await read(revision, bench) : undefined);
    }
  };
  const othersThan = (file: Tracked) => async () => {
    await load(all);
    return all.flatMap((other) => (other !== file && readings.get(other)) || []);
  };

  return {
    bench,
    load,
    othersThan,
    readingOf: (file) => load([file]).then(() => readings.get(file)),
    async readAs(file, after) {
      const [revision] = await revisionsOf(visit, baseline, [file]);
      return read({ ...(revision as Revision), after }, bench);
    },
    judge: (file, reading) => judge(reading, othersThan(file), bench),
    against: (recipe, otherBench = bench) =>
      openLibrary(visit, all, openBaseline(visit.repo, visit.cache, recipe, new Map()), otherBench),
  };
}

export async function revisionsOf(
  { content }: Visit,
  baseline: Baseline,
  files: readonly Tracked[],
): Promise<Revision[]> {
  // A commit of the agent's may have a moved file under either name.
  const names = [...new Set(files.flatMap(({ path, origin }) => (origin ? [origin, path] : path)))];
  const contents = await baseline.read(names);
  const befores = new Map(names.map((name, index) => [name, contents[index] ?? null]));
  return files.map(({ path, origin = path }) => {
    const name = befores.get(origin) === null ? path : origin;
    return { path, origin, before: befores.get(name) ?? null, after: content(path), recall: baseline.recallFor(name) };
  });
}
