import type { TextStore } from '../ports.ts';
import type { HistoryInput } from './history.ts';
import type { Head, History } from './history-state.ts';
import { type BaselineSource, isSameSource, type Overrides, pinnedTo, sourceOf } from './source.ts';

type Saved = History['commits'];

/** A commit's overrides are stored as their difference from its parent's, so that space grows only with the work. */
interface Difference {
  parent?: string;
  set: [string, BaselineSource][];
  dropped: string[];
}

export function saveOverrides(texts: TextStore, overrides: Overrides, parent: string | undefined): string {
  const old = loadOverrides(texts, parent);
  const set = [...overrides].filter(([path, source]) => !isSameSource(old.get(path), source));
  const dropped = [...old.keys()].filter((path) => !overrides.has(path));
  return texts.save(JSON.stringify({ parent, set, dropped } satisfies Difference)) ?? '';
}

function loadOverrides(texts: TextStore, name: string | undefined): Overrides {
  const differences: Difference[] = [];
  for (let next = name; next; next = differences.at(-1)?.parent) {
    differences.push(JSON.parse(texts.load(next) ?? '{"set":[],"dropped":[]}'));
  }
  const overrides = new Map<string, BaselineSource>();
  for (const { set, dropped } of differences.reverse()) {
    for (const path of dropped) overrides.delete(path);
    for (const [path, source] of set) overrides.set(path, source);
  }
  return overrides;
}

/** The overrides at any commit: the agent's work in its ancestors, undone on top of whatever has come since. */
export async function overridesAt(commit: string | undefined, saved: Saved, input: HistoryInput): Promise<Overrides> {
  const { commits, texts } = input;
  if (!commit || commit in saved) return loadOverrides(texts, commit && saved[commit]);
  const overrides = new Map<string, BaselineSource>();
  for (const ancestor of await commits.nearestAncestors(Object.keys(saved), commit)) {
    const own = loadOverrides(texts, saved[ancestor]);
    if (own.size === 0) continue;
    const changed = await commits.renamesBetween(ancestor, commit);
    for (const [path, source] of own) {
      const now = changed.get(path);
      const ours = sourceOf({ commit, overrides }, now ?? path);
      const undone = { ours, base: pinnedTo(path, ancestor), theirs: pinnedTo(path, source) };
      overrides.set(now ?? path, now === undefined ? source : undone);
    }
  }
  return overrides;
}

/** What an unconcluded merge brings is in the work tree but not in HEAD, so it is merged into the baseline as well. */
export async function whileMerging(head: Head, overrides: Overrides, saved: Saved, input: HistoryInput) {
  const { commits } = input;
  const { commit, incoming } = head;
  if (!incoming) return undefined;
  if (!commit || !(await commits.commitOf(incoming.commit))) return [];
  const fork = await (incoming.alone
    ? commits.commitOf(`${incoming.commit}^`)
    : commits.mergeBase(commit, incoming.commit));
  const atFork = { commit: fork ?? null, overrides: await overridesAt(fork, saved, input) };
  const atIncoming = { commit: incoming.commit, overrides: await overridesAt(incoming.commit, saved, input) };
  const paths = await commits.pathsBetween(fork, incoming.commit);
  return paths.map((path): [string, BaselineSource] => [
    path,
    { ours: sourceOf({ commit, overrides }, path), base: sourceOf(atFork, path), theirs: sourceOf(atIncoming, path) },
  ]);
}
