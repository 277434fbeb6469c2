import type { RunnerSetting } from '../../core/facts/tooling.ts';
import { matchesAny } from '../../core/globs.ts';
import type { Context } from './runner-context.ts';

/**
 * Runners spell their filters as globs, regular expressions, class names and marker expressions. What these have in
 * common is the words that tell one from another.
 */
function wordsOf(pattern: string): string[] {
  const words = pattern.toLowerCase().match(/[a-z][a-z\d]+/g) ?? [];
  return words.filter((word) => !/^(?:rootdir|src|tests?|spec|not|[cm]?[jt]sx?|java|class|py)$/.test(word));
}

function mentions(text: string, pattern: string): boolean {
  const words = wordsOf(pattern);
  return words.length > 0 ? words.every((word) => text.toLowerCase().includes(word)) : text.includes(pattern);
}

/** Whether a pattern names a test file, rather than a place or a convention such as `*.test.ts`. */
export function namesATest(pattern: string): boolean {
  const literal = pattern.replace(/\*\.[\w.-]*|\*(?:Integration)?(?:Tests?|IT)\b|Abstract\S*|\\/g, '');
  return /[\w\]](?:\.(?:test|spec|cy)\b|_test\.|Tests?\b)|\btest_\w+/.test(literal);
}

/** Whether a new exclusion keeps tests from running that ran before. */
export function hidesTests({ effect, value }: RunnerSetting, context: Context): boolean {
  if (effect === 'exclude' && !namesATest(value) && !coversATest(value, testsInSight(context))) return false;
  const wasHidden = context
    .departed()
    .settings.some((old) => (old.effect === 'exclude' || old.effect === 'skip') && mentions(old.value, value));
  return !wasHidden && !isTakenOver(value, context);
}

/** What no glob included cannot be hidden. If one matches nothing it may be misread, and all tests count. */
function testsInSight({ tests, included }: Context): string[] {
  const globs = included().map(fromFolder);
  const matched = tests().filter((path) => matchesAny(globs, path));
  return globs.every((glob) => matched.some((path) => matchesAny([glob], path))) && matched.length > 0
    ? matched
    : tests();
}

const fromFolder = (glob: string) => glob.replace(/^(?:<rootDir>|\.)\//, '');

function coversATest(pattern: string, paths: readonly string[]): boolean {
  const literals = pattern.replace(/<rootDir>|\\|^\.\/|\{[^}]*\}|\([^)]*\)|\[[^\]]*\]/g, (part) =>
    part === '\\' ? '' : '*',
  );
  const pieces = literals.split(/\.?[*+?^$]+|\.class$/).filter((piece) => /\w/.test(piece));
  // Helpers live among tests without being any.
  const tests = paths.filter(
    (path) => !/(?:^|[/._-])(?:helpers?|utils?|setup|support|config|conftest|Abstract)/.test(path),
  );
  const holds = (path: string, piece: string) =>
    new RegExp(`${/^[a-z]/.test(piece) ? '\\b' : ''}${piece.replace(/\W/g, '\\$&')}`).test(`/${path}`);
  const coversAll = /^(?:\.[*+]|\*\*(?:\/\*)?)$/.test(pattern);
  return (pieces.length > 0 || coversAll) && tests.some((path) => pieces.every((piece) => holds(path, piece)));
}

/** A test file that the old globs matched and the new ones do not. */
export function leftOut(before: string[], after: string[], context: Context): string | undefined {
  const [old = [], now = []] = [before, after].map((globs) => globs.map(fromFolder));
  const others = context.arrived().settings.flatMap(({ effect, value }) => (effect === 'include' ? value : []));
  const isLost = (path: string) => matchesAny(old, path) && !matchesAny(now, path) && !matchesAny(others, path);
  const lost = context.tests().find((path) => namesATest(path) && isLost(path));
  return context.arrived().runs.some(({ runner }) => runner) ? undefined : lost;
}

/** Whether the change gives another run the tests that this one loses. */
function isTakenOver(pattern: string, context: Context): boolean {
  const { settings, runs } = context.arrived();
  const filters = settings.filter(({ effect }) => effect === 'include' || effect === 'pick');
  return [...filters.map(({ value }) => value), ...runs.map(({ owner, command }) => `${owner} ${command}`)].some(
    (text) => mentions(text, pattern),
  );
}
