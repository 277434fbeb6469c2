import { memoized } from './lazy.ts';
import { oneOf } from './words.ts';

/** `support` is neither test nor production: mocks, stories, examples, benchmarks. A `fixture` may be broken on purpose. */
export type Role = 'test' | 'source' | 'support' | 'fixture';

const VENDOR_FOLDERS = oneOf('node-modules bower-components vendor vendors third-party .yarn .venv site-packages');
const JVM_ROOTS = oneOf('java kotlin');
export const TEST_MARKS = oneOf('test tests spec cy e2e test-d spec-d e2e-spec tst');

/** A path, in the parts that conventions go by. */
export interface Place {
  /** In lower case, without the underscores of `__tests__` or `_fixtures`, and with dashes for the others. */
  folders: string[];
  /** The file's name without its ending: `cart.test`. */
  stem: string;
  /** What stands before the ending: `test`. */
  mark: string;
}

export const placeOf = memoized((path: string): Place => {
  const all = path.split('/');
  const parts = (all.pop() ?? '').split('.');
  // Below a JVM source root, folders are package names: `com/example` holds no examples.
  const root = all.findIndex((folder, index) => JVM_ROOTS.test(folder) && all[index - 2] === 'src');
  const folders = all.slice(0, root < 0 ? undefined : root).map(plainFolder);
  return { folders, stem: parts.slice(0, -1).join('.'), mark: parts.slice(1).at(-2) ?? '' };
});

const plainFolder = (name: string) => name.toLowerCase().split('_').filter(Boolean).join('-');

export function isVendored(path: string): boolean {
  const { folders, mark } = placeOf(path);
  // A project's own tests of its `vendor` module are not someone else's code.
  const isOwn = (index: number) => folders[index] === 'vendor' && TEST_MARKS.test(mark) && folders.length === index + 1;
  return mark === 'min' || folders.some((folder, index) => VENDOR_FOLDERS.test(folder) && !isOwn(index));
}

export function isMarkedGenerated(path: string, text: string): boolean {
  const head = text.slice(0, 1500);
  if (path.endsWith('.snap') || !head.toLowerCase().includes('generated')) return false;
  const marker =
    /^\s*(\/\/|\/?\*|#|<!--).*(@generated|\bgenerated\b.*\bdo not (edit|modify)|\bauto-?generated (by|file|code))/im;
  return marker.test(head);
}
