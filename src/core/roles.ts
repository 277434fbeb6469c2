import { matchesAny } from './globs.ts';

/** `support` is neither test nor production: mocks, stories, examples, benchmarks. A `fixture` may be broken on purpose. */
export type Role = 'test' | 'source' | 'support' | 'fixture';

const VENDORED =
  /(^|\/)(node_modules|bower_components|vendor|third[_-]party|\.yarn|\.venv|site-packages)\/|\.min\.\w+$/;
const FIXTURE = /(^|\/)(_*fixtures?_*|test[_-]?(data|fixtures)|corpus|src\/test\/resources)\/|\.fixtures?\.\w+$/i;
const TEST_NAME = /\.(test|spec|cy|test-d|e2e-spec)\.\w+$|(^|\/)test_[^/]*\.py$|_test\.(py|go)$/;
const SUPPORT = /(^|\/)(_*mocks?_*|stories|examples?|bench(es|marks?)?)\/|\.(mocks?|stories|bench)\.\w+$/;
const TEST_PLACE = /(^|\/)(__tests__|tests?|e2e)\/|(Tests?|TestCase|[a-z]IT)\.java$/;

export function isVendored(path: string): boolean {
  return VENDORED.test(path);
}

export function roleOf(path: string, extraTests: readonly string[]): Role {
  if (matchesAny(extraTests, path)) return 'test';
  // Below a JVM source root, folders are package names: `com/example` holds no examples.
  const place = path.replace(/(src\/\w+\/java\/).*\//, '$1');
  if (FIXTURE.test(place)) return 'fixture';
  if (TEST_NAME.test(place)) return 'test';
  if (SUPPORT.test(place)) return 'support';
  return TEST_PLACE.test(place) && !place.includes('src/main/java/') ? 'test' : 'source';
}

export function isMarkedGenerated(path: string, text: string): boolean {
  const marker =
    /^\s*(\/\/|\/?\*|#|<!--).*(@generated|\bgenerated\b.*\bdo not (edit|modify)|\bauto-?generated (by|file|code))/im;
  return !path.endsWith('.snap') && marker.test(text.slice(0, 1500));
}
