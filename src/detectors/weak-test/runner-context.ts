import type { Change, FileChange } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Effect, Invocation, Pattern, RunnerSetting, RunnerSetup } from '../../core/facts/tooling.ts';
import { lazy, memoized } from '../../core/lazy.ts';
import { roleOf } from '../../languages/roles.ts';
import { outsidePackages } from '../../runners/packages.ts';
import { keyOf } from '../invocations.ts';

interface Contents {
  settings: RunnerSetting[];
  runs: Invocation[];
}

/** The rest of the change and of the repository, which may explain what looks like a loss. Each costs to ask. */
export interface Context {
  path: string;
  isNew: boolean;
  isDeleted: boolean;
  /** What the change as a whole adds. */
  added(): Contents;
  removed(): Contents;
  /** The scripts that the change takes out of other files. */
  removedScripts(): string[];
  /** The files below this file's folder that the change leaves in place, relative to that folder. */
  files(): string[];
  tests(): string[];
  deletedTests(): string[];
  /** The tests that no manifest further down answers for. */
  ownTests(): string[];
  /** Reads a file by its path from that folder. */
  read(path: string): string | undefined;
  /** The globs that the file had for finding its tests. */
  included: Pattern[];
  hasOtherPipelines(): boolean;
}

export async function contextOf(change: Change): Promise<Context> {
  const onlyOn = (to: 'before' | 'after', from: 'before' | 'after'): Contents => {
    const pairs = [change, ...change.others()].map(
      (file) => [contentsOf(file[to].facts.runner), contentsOf(file[from].facts.runner)] as const,
    );
    return {
      settings: pairs.flatMap(([one, other]) => surplus(one.settings, other.settings, keyOf)),
      runs: pairs.flatMap(([one, other]) => surplus(one.runs, other.runs, ({ command }) => command)),
    };
  };
  const { settings } = contentsOf(change.before.facts.runner);
  const pipelines = change.before.facts.runner?.pipelines;
  const tracked = needsPaths(change) ? await change.project.trackedPaths() : [];
  const { path } = change.after;
  const folder = change.before.facts.runner?.runsFromRoot ? '' : folderOf(path);
  const below = (paths: readonly string[]) =>
    paths.flatMap((file) => (file.startsWith(folder) ? file.slice(folder.length) : []));
  const isTest = (file: string) => roleOf(folder + file, change.policy.config.tests) === 'test';
  const files = lazy(() => below(inPlace(change, tracked)));
  const tests = lazy(() => files().filter(isTest));
  return {
    path,
    isNew: !change.before.exists && !change.after.facts.runner?.addsToRun,
    isDeleted: !change.after.exists,
    added: lazy(() => onlyOn('after', 'before')),
    removed: lazy(() => onlyOn('before', 'after')),
    removedScripts: lazy(() => change.others().flatMap(scriptsRemovedBy)),
    files,
    tests,
    deletedTests: lazy(() =>
      below(change.others().flatMap(({ after }) => (after.exists ? [] : after.path))).filter(isTest),
    ),
    ownTests: lazy(() => outsidePackages(tests(), files())),
    read: memoized((file: string) => change.project.read(folder + file)),
    included: patternsOf(settings, 'include'),
    hasOtherPipelines: () =>
      tracked.some((file) => pipelines && file.startsWith(pipelines) && file !== change.before.path),
  };
}

/** Listing the repository takes git, which most edits of a manifest can do without. */
function needsPaths({ before, after }: Change): boolean {
  const [old, now] = [contentsOf(before.facts.runner), contentsOf(after.facts.runner)];
  const losesRun = surplus(old.runs, now.runs, ({ command }) => command).some(({ runner }) => runner);
  return !after.exists || losesRun || old.settings.map(keyOf).join() !== now.settings.map(keyOf).join();
}

export function patternsOf(settings: readonly RunnerSetting[], wanted: Effect): Pattern[] {
  return settings.flatMap(({ effect, pattern }) => (effect === wanted ? pattern : []));
}

function contentsOf({ settings, scripts = [], steps = [] }: RunnerSetup = { settings: [] }): Contents {
  const runs = [...scripts, ...steps].filter(({ isIdle }) => !isIdle);
  return { runs, settings: [...settings, ...runs.flatMap((run) => run.settings)] };
}

function inPlace(change: Change, tracked: readonly string[]): string[] {
  const moved = change
    .others()
    .filter(({ before, after }) => !before.exists || !after.exists || before.path !== after.path);
  const gone = new Set(moved.flatMap(({ before, after }) => [before.path, after.path]));
  return tracked.filter((file) => !gone.has(file));
}

function scriptsRemovedBy({ before, after }: FileChange): string[] {
  const [old = [], now = []] = [before, after].map(({ facts }) => facts.runner?.scripts?.map(({ owner }) => owner));
  return old.filter((owner) => !now.includes(owner));
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}
