import * as v from 'valibot';

/** Where a file's baseline comes from: a commit (or `commit:path`), nowhere, or a three-way merge of such. */
export type BaselineSource = string | null | { ours: BaselineSource; base: BaselineSource; theirs: BaselineSource };

const side = v.lazy(() => baselineSource);
export const baselineSource: v.GenericSchema<BaselineSource> = v.nullable(
  v.union([v.string(), v.object({ ours: side, base: side, theirs: side })]),
);

/** The files whose baseline is not HEAD's version, because HEAD holds work of the agent's. */
export type Overrides = ReadonlyMap<string, BaselineSource>;

export interface Baseline {
  commit: BaselineSource;
  overrides: Overrides;
}

export function sourceOf({ commit, overrides }: Baseline, path: string): BaselineSource {
  return overrides.has(path) ? (overrides.get(path) ?? null) : commit;
}

export function isSameSource(one: BaselineSource | undefined, other: BaselineSource | undefined): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** Spells out the path in each of a source's commits, so that it holds under any name that the file gets. */
export function pinnedTo(path: string, source: BaselineSource): BaselineSource {
  if (source === null) return null;
  if (typeof source === 'string') return source.includes(':') ? source : `${source}:${path}`;
  const { ours, base, theirs } = source;
  return { ours: pinnedTo(path, ours), base: pinnedTo(path, base), theirs: pinnedTo(path, theirs) };
}
