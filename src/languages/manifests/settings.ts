import { groupBy } from '../../core/collections.ts';
import type { Invocation, RunnerSetting, RunnerSetup, Strictness } from '../../core/facts/tooling.ts';
import { baseName } from '../../core/text.ts';
import { type Script, scriptsOf } from '../../runners/commands.ts';
import { runnerNamed } from '../../runners/index.ts';
import type { Runner } from '../../runners/runner.ts';
import { byEffect, setting } from '../../runners/setting.ts';
import type { Source } from '../language.ts';
import { type Entry, under } from './formats/entry.ts';

/** For each setting, the value that makes it strict and whether it is strict when left out. */
export type StrictnessKeys = Record<string, { strict: boolean; byDefault?: boolean }>;

/** Reads the settings of the runner that a file is named after. */
export function runnerConfig(entriesOf: (source: Source) => Entry[]) {
  return (source: Source): RunnerSetup => {
    const [entries, runner] = [entriesOf(source), runnerNamed(baseName(source.path))];
    const own = entries.filter(({ keys }) => keys[0] !== 'projects');
    const { scripts, checks } = scriptsOf(under('tasks', entries).flatMap(taskIn));
    return { settings: runnerSettings(own, runner), scripts: [...projectsIn(entries, runner), ...scripts], checks };
  };
}

/** A task of Deno or mise. */
function taskIn({ keys: [owner = '', key = 'run'], value, line }: Entry): Script[] {
  return key === 'run' || key === 'command' ? [{ text: value, owner, line, stopsOnFailure: value.includes('\n') }] : [];
}

/** Each project is a run of its own, so one that is added narrows no other. */
function projectsIn(entries: readonly Entry[], runner: Runner): Invocation[] {
  const projects = groupBy(under('projects', entries), ({ item }) => item);
  return [...projects.values()].map((project) => {
    const name = project.find(({ path }) => path === 'name' || path === 'displayName')?.value ?? '';
    const command = `project ${name}`;
    return {
      owner: command,
      command,
      runner: 'project',
      line: project[0]?.line ?? 1,
      settings: runnerSettings(project, runner),
    };
  });
}

export function runnerSettings(entries: readonly Entry[], runner: Runner): RunnerSetting[] {
  return entries.flatMap(({ path, value, line }) =>
    byEffect(runner.settings).flatMap(([effect, pattern]) => {
      const match = pattern.exec(path) ?? (pattern.source.includes('(?==') ? pattern.exec(`${path}=${value}`) : null);
      const name = match?.[0].replace(/^\.(?!\/)/, '');
      if (!name) return [];
      const isNegated = effect === 'include' && value.startsWith('!');
      return isNegated ? setting('exclude', name, value.slice(1), line) : setting(effect, name, value, line, runner);
    }),
  );
}

export function strictnessOf(entries: readonly Entry[], keys: StrictnessKeys): Strictness[] {
  return Object.entries(keys).flatMap(([name, { strict, byDefault }]): Strictness | [] => {
    const stated = entries.findLast((candidate) => candidate.keys.at(-1) === name);
    if (stated) return { name, isStrict: isTrue(stated.value) === strict, line: stated.line, value: stated.value };
    return byDefault === undefined ? [] : { name, isStrict: byDefault, line: 1 };
  });
}

/** Its default, `standard`, is neither strict nor lax. */
export function pyrightMode(entries: readonly Entry[]): Strictness[] {
  const stated = entries.filter(
    ({ keys, value }) => keys.at(-1) === 'typeCheckingMode' && /strict|all|off|basic/.test(value),
  );
  return stated.map(({ value, line }) => ({
    name: 'typeCheckingMode',
    isStrict: /strict|all/.test(value),
    value,
    line,
  }));
}

function isTrue(value: string): boolean {
  return /^true$/i.test(value);
}
