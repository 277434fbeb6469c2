import { traitsOf } from '../../detectors/rules.ts';
import { type CheckContext, narrowed } from '../../engine/context.ts';
import { isWorthReading } from '../../engine/coverage.ts';
import { judge } from '../../engine/judge.ts';
import { type ParsedChange, type Revision, read } from '../../engine/parsed-change.ts';
import type { Comparer, Verdict } from '../../session/ports.ts';
import type { TrackedFile } from '../../session/state.ts';
import type { BaselineFiles } from '../../workspace/baseline.ts';
import { filesOf, type Place } from './place.ts';

/** The session's files, read against one baseline. */
interface FileLoader {
  /** Nothing for a file that is as in the baseline. */
  load(files: readonly TrackedFile[]): Promise<(ParsedChange | undefined)[]>;
  /** With `sides`, as if the file or its baseline had another text. */
  judge(file: TrackedFile, context: CheckContext, sides?: Partial<Revision>): Promise<Judged | undefined>;
}

type Judged = Verdict & { baselineText: string };

const NOTHING: Judged = { findings: [], evidence: [], dependsOnOthers: false, baselineText: '' };

/** Lets the session ask the engine. `all` are the files that make up the change. */
export function openComparer(
  place: Place,
  baseline: BaselineFiles,
  all: readonly TrackedFile[],
  context: CheckContext,
) {
  const ofTests = narrowed(context, (check) => traitsOf(check).aboutTests === true && check.needs.includes('tests'));
  const current = fileLoader(place, baseline, all, context);
  const against: (commit: Parameters<Comparer['asIf']>[2]) => FileLoader = (commit) =>
    fileLoader(place, filesOf(place, { commit, overrides: new Map() }), all, context);

  const comparer: Comparer = {
    async testsSince(file, form) {
      if ('text' in form) return current.judge(file, ofTests, { before: form.text, recall: undefined });
      const then = against(form.commit);
      const [change] = await then.load([file]);
      return change?.before.exists ? then.judge(file, ofTests) : undefined;
    },
    asIf: async (file, text, source) => (await against(source).judge(file, context, { after: text })) ?? NOTHING,
  };
  return { comparer, current };
}

function fileLoader(
  place: Place,
  baseline: BaselineFiles,
  all: readonly TrackedFile[],
  context: CheckContext,
): FileLoader {
  const parsed = new Map<string, ParsedChange | undefined>();
  const parse = (revision: Revision) => (isWorthReading(revision) ? read(revision, context) : undefined);
  const load = async (files: readonly TrackedFile[]) => {
    const unread = files.filter(({ path }) => !parsed.has(path));
    for (const revision of await revisionsOf(place, baseline, unread)) parsed.set(revision.path, await parse(revision));
    return files.map(({ path }) => parsed.get(path));
  };

  return {
    load,
    async judge(file, checks, sides) {
      const [revision] = sides ? await revisionsOf(place, baseline, [file]) : [];
      const change = revision ? await parse({ ...revision, ...sides }) : (await load([file]))[0];
      if (!change) return undefined;
      const others = async () =>
        (await load(all.filter(({ path }) => path !== file.path))).flatMap((each) => each ?? []);
      const verdict = await judge(change, others, checks);
      change.release();
      return { ...verdict, baselineText: change.before.text };
    },
  };
}

export async function revisionsOf({ disk }: Place, baseline: BaselineFiles, files: readonly TrackedFile[]) {
  // A commit of the agent's may have a moved file under either name.
  const names = [...new Set(files.flatMap(({ path, origin }) => (origin ? [origin, path] : path)))];
  const contents = await baseline.read(names);
  const befores = new Map(names.map((name, index) => [name, contents[index] ?? null]));
  return files.map(({ path, origin = path }): Revision => {
    const name = befores.get(origin) === null ? path : origin;
    const before = befores.get(name) ?? null;
    return { path, origin, before, after: disk.contentOf(path), recall: baseline.recallFor(name) };
  });
}
