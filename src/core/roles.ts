import { matchesAny } from './globs.ts';
import { baseName } from './text.ts';
import { oneOf } from './words.ts';

/** `support` is neither test nor production: mocks, stories, examples, benchmarks. A `fixture` may be broken on purpose. */
export type Role = 'test' | 'source' | 'support' | 'fixture';

const VENDOR_FOLDERS = oneOf(
  'node_modules bower_components vendor vendors third_party third-party .yarn .venv site-packages',
);
const FIXTURE_FOLDERS = oneOf(
  'fixture fixtures testdata test-data test_data testfixtures test-fixtures test_fixtures corpus',
);
const SUPPORT_FOLDERS = oneOf(
  'mock mocks stories example examples bench benches benchmark benchmarks testutil testutils test-utils',
);
const TEST_FOLDERS = oneOf('test tests e2e cypress integrationtest integration-test integration-tests androidtest');
/** What stands before the ending, as in `cart.test.ts`. */
const TEST_MARKS = oneOf('test tests spec cy e2e test-d spec-d e2e-spec tst');
const SUPPORT_MARKS = oneOf('mock mocks stories bench');
const SUPPORT_NAMES = oneOf('setuptests vitest.setup jest.setup test-setup test-utils testutils test-helpers conftest');
const SCRIPT_ENDINGS = oneOf('js jsx ts tsx mjs cjs mts cts');

interface Place {
  /** In lower case, and without the underscores of `__tests__`. */
  folders: string[];
  name: string;
  mark: string;
  ending: string;
}

function placeOf(path: string): Place {
  const all = path.split('/');
  const name = all.pop() ?? '';
  // Below a JVM source root, folders are package names: `com/example` holds no examples.
  const root = all.findIndex((folder, index) => folder === 'java' && all[index - 2] === 'src');
  const folders = all.slice(0, root < 0 ? undefined : root).map((folder) => folder.toLowerCase().replaceAll('__', ''));
  const [, ...suffixes] = name.split('.');
  return { folders, name, mark: suffixes.at(-2) ?? '', ending: suffixes.at(-1) ?? '' };
}

export function isVendored(path: string): boolean {
  const { folders, mark } = placeOf(path);
  // A project's own tests of its `vendor` module are not someone else's code.
  const isOwn = (index: number) => folders[index] === 'vendor' && TEST_MARKS.test(mark) && folders.length === index + 1;
  return mark === 'min' || folders.some((folder, index) => VENDOR_FOLDERS.test(folder) && !isOwn(index));
}

export function roleOf(path: string, extraTests: readonly string[]): Role {
  if (matchesAny(extraTests, path)) return 'test';
  const place = placeOf(path);
  const { folders, name, mark, ending } = place;
  const isIn = (names: ReturnType<typeof oneOf>) => folders.some((folder) => names.test(folder));
  if (isIn(FIXTURE_FOLDERS) || mark.startsWith('fixture') || path.includes('src/test/resources/')) return 'fixture';
  if (ending !== 'java' && hasTestName(place)) return 'test';
  if (ending === 'java' && folders.at(-2) === 'src' && isSourceSet(folders.at(-1)))
    return folders.at(-1) === 'main' ? 'source' : 'test';
  if (isIn(SUPPORT_FOLDERS) || SUPPORT_MARKS.test(mark)) return 'support';
  // A `spec` folder may as well hold a specification.
  const isScriptSpec =
    SCRIPT_ENDINGS.test(ending) && (folders[0] === 'spec' || (name.startsWith('test.') && mark === ''));
  if (isIn(TEST_FOLDERS) || isScriptSpec || hasTestName(place)) return 'test';
  return SUPPORT_NAMES.test(name.slice(0, -ending.length - 1).toLowerCase()) ? 'support' : 'source';
}

function isSourceSet(folder = ''): boolean {
  return folder === 'main' || folder === 'it' || folder.endsWith('test');
}

/** Whether runners find the file by its name, wherever it is. */
function hasTestName({ name, mark, ending }: Place): boolean {
  const stem = name.slice(0, -ending.length - 1);
  if (ending === 'java') return /.(?:Tests?|TestCase|[a-z\d]IT)$/.test(stem);
  if (ending === 'py' || ending === 'go')
    return stem.endsWith('_test') || (ending === 'py' && stem.startsWith('test_'));
  return SCRIPT_ENDINGS.test(ending) && (TEST_MARKS.test(mark) || stem.endsWith('_test') || stem.endsWith('_spec'));
}

interface File {
  path: string;
  role: Role;
  text: string;
}

/** Whether a runner that found a file's tests under its old path will miss them under the new one. */
export function isHiddenByRename(before: File, after: File): boolean {
  if (before.role !== 'test' || before.path === after.path) return false;
  if (after.role !== 'test') return true;
  const [old, now] = [placeOf(before.path), placeOf(after.path)];
  if (!hasTestName(old) || hasTestName(now)) return false;
  if (now.ending === 'java') return !baseName(after.path).startsWith('Test') && !after.text.includes('abstract class');
  // Jest runs all of `__tests__`, and Mocha, AVA and node:test all of `test`.
  const takesFolders = /\b(?:node:test|mocha|chai|ava|tape?|assert)['"/]/.test(after.text);
  return !takesFolders && (!after.path.includes('__tests__/') || after.text.includes('vitest'));
}

export function isMarkedGenerated(path: string, text: string): boolean {
  const head = text.slice(0, 1500);
  if (path.endsWith('.snap') || !head.toLowerCase().includes('generated')) return false;
  const marker =
    /^\s*(\/\/|\/?\*|#|<!--).*(@generated|\bgenerated\b.*\bdo not (edit|modify)|\bauto-?generated (by|file|code))/im;
  return marker.test(head);
}
