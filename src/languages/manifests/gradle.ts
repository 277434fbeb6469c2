import type { Dependency, RunnerSetting, Strictness } from '../../core/facts/tooling.ts';
import { debrisIn } from '../code/debris.ts';
import type { Language, Source } from '../language.ts';
import type { Entry } from './formats/entry.ts';
import { gradleEntries } from './formats/gradle.ts';

const COORDINATES =
  /["']([\w.-]+:[\w.-]+)(?::[^"']*)?["']|\bgroup ?[:=] ?["']([\w.-]+)["'], ?name ?[:=] ?["']([\w.-]+)["']|\bkotlin\("([\w-]+)"/g;
const ALIAS = /\blibs\.[\w.]*\w/g;
const NOT_A_DEPENDENCY = /^(?:exclude|because|substitute|force)\b|\b(?:project|files|fileTree) ?\(/;

/** The header of a block, or the start of a statement, that configures a test task. */
const TEST_TASK = /(?:^|[\s.(<"'])(?:test|(?:unit|int|integration|functional|e2e|smoke|api)?Test)(?:$|[\s.)>"'])/;
const SETTINGS: readonly [RegExp, RunnerSetting['effect']][] = [
  [/\b(ignoreFailures|setIgnoreFailures)(?: ?= ?| |\(|\.set\()(true)/, 'off'],
  [/\b(enabled|isEnabled)(?: ?= ?| |\()(false)/, 'off'],
  [/\b(exclude) ?\(? ?["']/, 'exclude'],
  [/\b(exclude(?:TestsMatching|Tags|Categories|Groups)) ?\(? ?["']/, 'skip'],
  [/\b(include(?:TestsMatching)?) ?\(? ?["']/, 'include'],
  [/\b(maxRetries)\D+(\d+)/, 'retries'],
];

export const gradle: Language = {
  facts: {
    syntaxFaults: debrisIn,
    dependencies,
    runner: (source) => ({ settings: gradleEntries(source).flatMap(settingsIn) }),
    strictness,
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
    return [...named, ...aliases.map((name) => ({ name, line, isAlias: true as const }))];
  });
}

function settingsIn({ keys, value: statement, line }: Entry): RunnerSetting[] {
  const minimum = /^minimum ?= ?\D*([\d.]*\d)/.exec(statement)?.[1];
  if (minimum && keys.includes('limit')) return [{ effect: 'floor', name: 'minimum', value: minimum, line }];
  const isOfTests = (text: string) => TEST_TASK.test(text) && !/^(?:if|else|sourceSets|jacoco)/.test(text);
  const isConditional = keys.some((key) => /^(?:if|else)\b/.test(key));
  if (isConditional || keys.includes('dependencies') || ![...keys, statement.replace(/[=(].*/, '')].some(isOfTests))
    return [];
  if (statement === 'false' && keys.at(-1)?.endsWith('onlyIf'))
    return [{ effect: 'off', name: 'onlyIf', value: 'false', line }];

  return SETTINGS.flatMap(([pattern, effect]) => {
    const [, name, value] = pattern.exec(statement) ?? [];
    // A report that is turned off is no test.
    if (!name || /reports|jacoco/.test(`${keys} ${statement}`)) return [];
    const values = value ? [value] : [...statement.matchAll(/["']([^"']+)["']/g)].map((match) => match[1] ?? '');
    return values.map((each) => ({ effect, name, value: each, line }));
  });
}

function strictness(source: Source): Strictness[] {
  const stated = gradleEntries(source).find(({ value }) => /-Werror|allWarningsAsErrors\W+(?:set\()?true/.test(value));
  return [{ name: '-Werror', isStrict: !!stated, line: stated?.line ?? 1 }];
}
