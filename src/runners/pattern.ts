import type { Pattern } from '../core/facts/tooling.ts';
import { matchesAny } from '../core/globs.ts';
import { lazy } from '../core/lazy.ts';
import { baseName } from '../core/text.ts';

const COMMON_WORD = /^(?:rootdir|src|tests?|spec|not|[cm]?[jt]sx?|java|class|py)$/;
const CODE = /\.(?:[cm]?[jt]sx?|java|kt|py|go)$/;
const SCRIPT = /\.[cm]?[jt]sx?$/;
const OTHER_SUITE = /e2e|playwright|cypress|[iI]ntegration|IT\b/;
/** Helpers live among tests without being any. */
const HELPER = /(?:^|[/._-])(?:helpers?|utils?|setup|support|config|conftest|Abstract)/;

/** Reads a runner's filter, be it a glob, a regular expression, a class name or an expression of markers. */
export function patternOf(text: string, files = SCRIPT): Pattern {
  const matcher = lazy(() => matcherOf(text));
  const words = (text.toLowerCase().match(/[a-z][a-z\d]+/g) ?? []).filter((word) => !COMMON_WORD.test(word));
  const matches = (path: string) => matcher()(path);
  return {
    namesTest: namesTest(text),
    namesOtherSuite: !namesTest(text) && OTHER_SUITE.test(text),
    isSelective: !/^\.?\*?$|\$\w/.test(text),
    isNamedIn: (other) =>
      words.length > 0 ? words.every((word) => other.toLowerCase().includes(word)) : other.includes(text),
    matches,
    collects: (path) => namesTest(path) && matches(path),
    couldCollect: (path) => files.test(path) && namesTest(path) && !OTHER_SUITE.test(path),
    mayCover: (paths) => mayCover(text, paths),
  };
}

function matcherOf(text: string): (path: string) => boolean {
  const [, source, flags] = /^\/(.+)\/(i?)$/.exec(text) ?? [];
  const glob = text.replace(/^(?:<rootDir>|\.)(?:\/|$)/, '') || '**';
  const globs = [glob];
  if (!source) return (path) => matchesAny(globs, path) || (!glob.includes('/') && matchesAny(globs, baseName(path)));
  try {
    const pattern = new RegExp(source.replaceAll('\\\\', '\\'), flags);
    return (path) => pattern.test(`/${path}`);
  } catch {
    // The runner will not start either.
    return () => true;
  }
}

function namesTest(pattern: string): boolean {
  const literal = pattern.replace(/\*\.[\w.-]*|\*(?:Integration)?(?:Tests?|IT)\b|Abstract\S*|\\/g, '');
  return /[\w\]](?:\.(?:test|spec|cy)\b|_test\.|Tests?\b)|\btest_\w+/.test(literal);
}

function mayCover(pattern: string, paths: readonly string[]): boolean {
  const literals = pattern.replaceAll('\\', '').replace(/<rootDir>|^\.\/|\{[^}]*\}|\([^)]*\)|\[[^\]]*\]/g, '*');
  const pieces = literals
    .split(/\.?[*+?^$]+|\.class$/)
    .filter((piece) => /\w/.test(piece))
    .map((piece) => new RegExp(`${/^[a-z]/.test(piece) ? '(?<![A-Za-z])' : ''}${piece.replace(/\W/g, '\\$&')}`));
  if (pieces.length === 0 && !/^\*\*(?:\/\*)?$/.test(pattern)) return false;
  return paths.some((path) => CODE.test(path) && !HELPER.test(path) && pieces.every((piece) => piece.test(`/${path}`)));
}
