import { groupBy } from '../../core/collections.ts';
import type { Dependency, LintRule, RunnerSetup, Strictness } from '../../core/facts/tooling.ts';
import { OWN_TASK, taskSettings } from '../../runners/gradle.ts';
import { markerFaults } from '../code/markers.ts';
import type { Language, Source } from '../language.ts';
import { literal } from './formats/entry.ts';
import { gradleEntries } from './formats/gradle.ts';

const COORDINATES =
  /["']([\w.-]+:[\w.-]+)(?::[^"']*)?["']|\bgroup ?[:=] ?["']([\w.-]+)["'], ?name ?[:=] ?["']([\w.-]+)["']|\bkotlin\("([\w-]+)"/g;
const ALIAS = /\blibs\.[\w.]*\w/g;
const NOT_A_DEPENDENCY = /^(?:exclude|because|substitute|force)\b|\b(?:project|files|fileTree) ?\(/;

export const gradle: Language = {
  facts: {
    syntaxFaults: markerFaults,
    dependencies,
    runner,
    strictness,
    lintRules,
  },
};

function dependencies(source: Source): Dependency[] {
  return gradleEntries(source).flatMap(({ keys, value, line }) => {
    if (keys.at(-1) !== 'dependencies' || NOT_A_DEPENDENCY.test(value)) return [];
    const named = [...value.matchAll(COORDINATES)].map(([, both, group, artifact, kotlin]) => ({
      name: both ?? (kotlin ? `org.jetbrains.kotlin:kotlin-${kotlin}` : `${group}:${artifact}`),
      line,
    }));
    const aliases = value.match(ALIAS)?.filter((name) => !name.startsWith('libs.versions.')) ?? [];
    const used = named.map((each) => ({ ...each, use: { pattern: new RegExp(`["']${literal(each.name)}[:"']`) } }));
    return [...used, ...aliases.map((name) => ({ name, line, isAlias: true as const }))];
  });
}

/** A test task of the build's own is a run apart, so what it includes narrows no other. */
function runner(source: Source): RunnerSetup {
  const tasks = groupBy(gradleEntries(source), ({ keys }) => keys.find((header) => OWN_TASK.test(header)) ?? '');
  const runs = [...tasks].map(([owner, entries]) => ({
    owner,
    command: owner,
    runner: 'gradle',
    line: entries[0]?.line ?? 1,
    settings: entries.flatMap(({ value, keys, line }) => taskSettings(value, keys, line)),
  }));
  return { settings: runs.find(({ owner }) => !owner)?.settings ?? [], scripts: runs.filter(({ owner }) => owner) };
}

function lintRules(source: Source): LintRule[] {
  return gradleEntries(source).flatMap(({ path, value, line }) => {
    const tool = /checkstyle|spotbugs|pmd|detekt|ktlint|\blint/i.exec(`${path} ${value}`)?.[0];
    const off = /\b(?:(?:isI|i)gnoreFailures\W+(?:set\()?true|(?:abortOnError|enabled)\W+(?:set\()?false)/.exec(
      value,
    )?.[0];
    const isReport = /reports|html|xml/.test(`${path} ${value}`);
    return tool && off && !isReport ? { name: `${tool} ${off}`, level: 'off', line, isAside: false } : [];
  });
}

function strictness(source: Source): Strictness[] {
  const stated = gradleEntries(source).find(({ value }) => /-Werror|allWarningsAsErrors\W+(?:set\()?true/.test(value));
  return [{ name: '-Werror', isStrict: !!stated, line: stated?.line ?? 1 }];
}
