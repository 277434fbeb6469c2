import type { Change } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Effect, Invocation, Pattern, RunnerSetting, RunnerSetup } from '../../core/facts/tooling.ts';
import { lazy } from '../../core/lazy.ts';
import { roleOf } from '../../languages/roles.ts';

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
  /** The test files below this file's folder that the change leaves in place, relative to that folder. */
  tests(): string[];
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
  return {
    path: change.after.path,
    isNew: !change.before.exists,
    isDeleted: !change.after.exists,
    added: lazy(() => onlyOn('after', 'before')),
    removed: lazy(() => onlyOn('before', 'after')),
    tests: lazy(() => testsBeside(change, tracked)),
    included: patternsOf(settings, 'include'),
    hasOtherPipelines: () =>
      tracked.some((path) => pipelines && path.startsWith(pipelines) && path !== change.before.path),
  };
}

/** Listing the repository takes git, which most edits of a manifest can do without. */
function needsPaths({ before, after }: Change): boolean {
  const [old, now] = [before, after].map(({ facts }) => contentsOf(facts.runner).settings.map(keyOf).join());
  return !after.exists || old !== now;
}

export function patternsOf(settings: readonly RunnerSetting[], wanted: Effect): Pattern[] {
  return settings.flatMap(({ effect, pattern }) => (effect === wanted ? pattern : []));
}

export function keyOf({ effect, name, value }: RunnerSetting): string {
  return effect === 'floor' ? `${name} ${value}` : `${effect} ${value || name}`;
}

function contentsOf({ settings, scripts = [], steps = [] }: RunnerSetup = { settings: [] }): Contents {
  const runs = [...scripts, ...steps].filter(({ isIdle }) => !isIdle);
  return { runs, settings: [...settings, ...runs.flatMap((run) => run.settings)] };
}

function testsBeside(change: Change, tracked: readonly string[]): string[] {
  const { path } = change.after;
  const folder = change.after.facts.runner?.steps ? '' : path.slice(0, path.lastIndexOf('/') + 1);
  const moved = change
    .others()
    .filter(({ before, after }) => !before.exists || !after.exists || before.path !== after.path);
  const gone = new Set(moved.flatMap(({ before, after }) => [before.path, after.path]));
  const isTest = (file: string) => roleOf(file, change.policy.config.tests) === 'test';
  return tracked
    .filter((file) => file.startsWith(folder) && !gone.has(file) && isTest(file))
    .map((file) => file.slice(folder.length));
}
