import { matchesAny } from '../core/globs.ts';
import { memoized } from '../core/lazy.ts';
import { placeOf, type Role } from '../core/roles.ts';
import { baseName } from '../core/text.ts';
import { oneOf } from '../core/words.ts';
import { descriptorOf, fileTypeOf } from './index.ts';

const FIXTURE_FOLDERS = oneOf('fixture fixtures testdata test-data testfixtures test-fixtures corpus');
const SUPPORT_FOLDERS = oneOf(
  'mock mocks stories example examples bench benches benchmark benchmarks testutil testutils test-utils',
);
const TEST_FOLDERS = oneOf(
  'test tests e2e e2e-test e2e-tests cypress integrationtest integration-test integration-tests androidtest',
);
const SUPPORT_MARKS = oneOf('mock mocks stories bench');
const SUPPORT_NAMES = oneOf('setuptests vitest.setup jest.setup test-setup test-utils testutils test-helpers conftest');

interface File {
  path: string;
  role: Role;
  text: string;
}

export function roleOf(path: string, extraTests: readonly string[]): Role {
  if (matchesAny(extraTests, path)) return 'test';
  const place = placeOf(path);
  const { folders, stem, mark } = place;
  const isIn = (names: ReturnType<typeof oneOf>) => folders.some((folder) => names.test(folder));
  if (isIn(FIXTURE_FOLDERS) || mark.startsWith('fixture') || path.includes('src/test/resources/')) return 'fixture';
  // A placeholder in its path makes a file the template of code, which need not parse.
  if (path.includes('{{')) return 'fixture';
  const { roleOf: byConvention, mayBeTest } = descriptorOf(path) ?? {};
  const role = byConvention?.(place);
  if (role) return role;
  if (isIn(SUPPORT_FOLDERS) || SUPPORT_MARKS.test(mark)) return 'support';
  if (isIn(TEST_FOLDERS) || mayBeTest?.(place)) return 'test';
  return SUPPORT_NAMES.test(stem.toLowerCase()) ? 'support' : 'source';
}

export function holdsTests({ path, role, text }: File): boolean {
  return role === 'test' || (role === 'source' && Boolean(descriptorOf(path)?.hasInlineTests?.(text)));
}

/** A fixture that is not code. */
export function isTestData({ path, role }: Omit<File, 'text'>): boolean {
  return role === 'fixture' && !descriptorOf(path);
}

/** Whether runners find the file by its name. */
export function hasTestName(path: string): boolean {
  return Boolean(descriptorOf(path)?.isTestName(placeOf(path))) && !fileTypeOf(path)?.manifest;
}

/** The name that a file shares with its tests. */
export const stemOf = memoized((path: string): string => {
  const name = baseName(path).replace(/\..*/, '');
  return name.replace(descriptorOf(path)?.testAffix ?? '', '');
});

/** Whether a runner that found a file's tests under its old path will miss them under the new one. */
export function isHiddenByRename(before: File, after: File): boolean {
  if (before.role !== 'test' || before.path === after.path) return false;
  if (after.role !== 'test') return true;
  if (!hasTestName(before.path) || hasTestName(after.path)) return false;
  return !descriptorOf(after.path)?.runsUnderAnyName?.(after.path, after.text);
}
