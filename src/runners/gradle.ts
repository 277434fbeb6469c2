import type { Effect, RunnerSetting } from '../core/facts/tooling.ts';
import { type Failure, FIRST_LINE, firstOf, placeIn, sections } from './output.ts';
import type { Runner } from './runner.ts';
import { setting } from './setting.ts';

export const gradle: Runner = {
  command: /^gradlew? .*(?:\b(?:test|check|build)|Test) /,
  flags: { pick: /^--tests=/ },
  ambiguousFlags: { off: /^(?:-x|--exclude-task)=(?:\S*:)?(?:test|check)$|^(?:-m|--dry-run|--test-dry-run)$/ },
  output: {
    passed: /^(?=[\s\S]*\nBUILD SUCCESSFUL)(?:[\s\S]*\n)?> Task \S*(?::test|Test)(?: UP-TO-DATE| FROM-CACHE)?\n/,
    failed:
      /^\d+ tests? completed, \d+ failed|^> There were failing tests|^> Task \S*(?::test|Test) FAILED|^\S.* > .+ FAILED$/m,
    broken: /^> (?:Task \S*:compile\w+ FAILED|Compilation (?:failed|error))/m,
    count: /^(\d+ tests? completed, .*)/m,
    failures,
  },
};

const HEADING = /^(?<titles>[^\s>].* > .+) FAILED$/gm;

function failures(text: string): Failure[] {
  return sections(text, HEADING).map(({ heading, groups: { titles = '' }, below }) => ({
    name: titles.replace(/^(?:[a-z]\w*\.)+|\(.*?\)/g, ''),
    heading,
    ...placeIn(below, /\b(?<file>\w+(?:Tests?|IT|Spec)\.(?:java|kt|groovy)):(?<line>\d+)/),
    cause: firstOf(below, FIRST_LINE),
  }));
}

/** The header of a block, or the start of a statement, that configures a test task. */
const TEST_TASK = /(?:^|[\s.(<"'])(?:test|(?:unit|int|integration|functional|e2e|smoke|api)?Test)(?:$|[\s.:)>"'])/;
export const OWN_TASK = /\b(?:register(?:ing)?|creat(?:e|ing)|task)\b.*\bTest\b/;
const STATEMENTS: readonly [RegExp, Effect][] = [
  [/\b(ignoreFailures|setIgnoreFailures|dryRun)(?: ?= ?| |\(|\.set\()(true)/, 'off'],
  [/\b(enabled|isEnabled)(?: ?= ?| |\()(false)/, 'off'],
  [/\b(exclude) ?\(? ?["']/, 'exclude'],
  [/\b(exclude(?:Test|TestsMatching|Tags|Categories|Groups)) ?\(? ?["']/, 'skip'],
  [/\b(include(?:Test|TestsMatching)?) ?\(? ?["']/, 'include'],
  [/\b(include(?:Tags|Categories|Groups)) ?\(? ?["']/, 'pick'],
  [/\b(enableAssertions)(?: ?= ?| |\()(false)/, 'off'],
  [/\b(maxRetries)\D+(\d+)/, 'retries'],
];

/** What a statement of a build script sets, given the headers of the blocks round it. */
export function taskSettings(statement: string, blocks: readonly string[], line: number): RunnerSetting[] {
  const minimum = /^minimum ?= ?\D*([\d.]*\d)/.exec(statement)?.[1];
  if (minimum && blocks.includes('limit')) return [setting('floor', 'minimum', minimum, line)];
  const isOfTests = (text: string) => TEST_TASK.test(text) && !/^(?:if|else|sourceSets|jacoco)/.test(text);
  if (blocks.some((header) => /^(?:if|else)\b|^dependencies$/.test(header))) return [];
  if (![...blocks, statement.replace(/[=(].*/, '')].some(isOfTests)) return [];
  if (statement === 'false' && blocks.at(-1)?.endsWith('onlyIf')) return [setting('off', 'onlyIf', 'false', line)];
  // A report that is turned off is no test.
  if (/reports|jacoco/.test(`${blocks} ${statement}`)) return [];

  return STATEMENTS.flatMap(([pattern, effect]) => {
    const [, name, value] = pattern.exec(statement) ?? [];
    const values = value ? [value] : [...statement.matchAll(/["']([^"']+)["']/g)].map((match) => match[1] ?? '');
    return name ? values.map((each) => setting(effect, name, each, line)) : [];
  });
}
