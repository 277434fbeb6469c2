import type { Pattern } from '../core/facts/tooling.ts';
import { matchesAny } from '../core/globs.ts';

const COMMON_WORD = /^(?:rootdir|src|tests?|spec|not|[cm]?[jt]sx?|java|class|py)$/;
const CODE = /\.(?:[cm]?[jt]sx?|java|kt|py|go)$/;
/** Helpers live among tests without being any. */
const HELPER = /(?:^|[/._-])(?:helpers?|utils?|setup|support|config|conftest|Abstract)/;

/** Reads a runner's filter, be it a glob, a regular expression, a class name or an expression of markers. */
export function patternOf(text: string): Pattern {
  const globs = [text.replace(/^(?:<rootDir>|\.)\//, '')];
  const words = (text.toLowerCase().match(/[a-z][a-z\d]+/g) ?? []).filter((word) => !COMMON_WORD.test(word));
  const matches = (path: string) => CODE.test(path) && matchesAny(globs, path);
  return {
    namesTest: namesTest(text),
    namesOtherSuite: !namesTest(text) && /e2e|playwright|cypress|[iI]ntegration|IT\b/.test(text),
    isSelective: !/^\.?\*?$|\$[A-Z]/.test(text),
    isNamedIn: (other) =>
      words.length > 0 ? words.every((word) => other.toLowerCase().includes(word)) : other.includes(text),
    matches,
    collects: (path) => namesTest(path) && matches(path),
    mayCover: (paths) => mayCover(text, paths),
  };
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
    .map((piece) => new RegExp(`${/^[a-z]/.test(piece) ? '\\b' : ''}${piece.replace(/\W/g, '\\$&')}`));
  if (pieces.length === 0 && !/^(?:\.[*+]|\*\*(?:\/\*)?)$/.test(pattern)) return false;
  return paths.some((path) => CODE.test(path) && !HELPER.test(path) && pieces.every((piece) => piece.test(`/${path}`)));
}
