import type { Dependency, Strictness } from '../../core/facts/tooling.ts';
import { taskSettings } from '../../runners/gradle.ts';
import { markerFaults } from '../code/markers.ts';
import type { Language, Source } from '../language.ts';
import { gradleEntries } from './formats/gradle.ts';

const COORDINATES =
  /["']([\w.-]+:[\w.-]+)(?::[^"']*)?["']|\bgroup ?[:=] ?["']([\w.-]+)["'], ?name ?[:=] ?["']([\w.-]+)["']|\bkotlin\("([\w-]+)"/g;
const ALIAS = /\blibs\.[\w.]*\w/g;
const NOT_A_DEPENDENCY = /^(?:exclude|because|substitute|force)\b|\b(?:project|files|fileTree) ?\(/;

export const gradle: Language = {
  facts: {
    syntaxFaults: markerFaults,
    dependencies,
    runner: (source) => ({
      settings: gradleEntries(source).flatMap(({ value, keys, line }) => taskSettings(value, keys, line)),
    }),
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

function strictness(source: Source): Strictness[] {
  const stated = gradleEntries(source).find(({ value }) => /-Werror|allWarningsAsErrors\W+(?:set\()?true/.test(value));
  return [{ name: '-Werror', isStrict: !!stated, line: stated?.line ?? 1 }];
}
