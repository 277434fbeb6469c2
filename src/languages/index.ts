import { memoized } from '../core/lazy.ts';
import { baseName } from '../core/text.ts';
import { components } from './components/descriptor.ts';
import { csharp } from './csharp/descriptor.ts';
import { SYNTAX_ONLY } from './data/index.ts';
import { go } from './go/descriptor.ts';
import { java } from './java/descriptor.ts';
import { javascript, typescript } from './javascript/descriptor.ts';
import { kotlin } from './kotlin/descriptor.ts';
import type { Descriptor, FileType } from './language.ts';
import { MANIFESTS } from './manifests/index.ts';
import { python } from './python/descriptor.ts';
import { rust } from './rust/descriptor.ts';

const LANGUAGES: readonly Descriptor[] = [typescript, javascript, components, java, python, go, rust, csharp, kotlin];

const GOLDEN_ENDS = ['.golden', '.expected', '.txt', '.out', '.csv', '.html'];

/** A test's expected output, by the word in its path. */
const isGolden = (_: string, path: string) =>
  (path.includes('golden') || path.includes('expected') || path.includes('.approved.')) &&
  /test|fixture|golden/i.test(path);

const isTestData = (name: string, path: string) =>
  /(?:tests?|fixtures?|data)_*\//.test(path) &&
  /test|fixture/.test(path) &&
  !/^(?:package|[jt]sconfig|jest|\.)/.test(name);

/** The first match wins. */
const FILE_TYPES: readonly FileType[] = [
  { family: 'json', ends: ['.json'], where: isGolden, load: async () => (await import('./snapshot.ts')).goldenJson },
  {
    family: 'snapshot',
    ends: GOLDEN_ENDS,
    where: isGolden,
    load: async () => (await import('./snapshot.ts')).snapshot,
  },
  { family: 'json', ends: ['.json'], where: isTestData, load: async () => (await import('./snapshot.ts')).casesJson },
  ...MANIFESTS,
  ...LANGUAGES,
  { family: 'snapshot', ends: ['.snap'], load: async () => (await import('./snapshot.ts')).snapshot },
  ...SYNTAX_ONLY,
];

export const fileTypeOf = memoized((path: string): FileType | undefined => {
  const name = baseName(path);
  const bounded = `/${name}`;
  return FILE_TYPES.find(
    ({ ends, where }) => ends.some((end) => bounded.endsWith(end)) && (where?.(name, path) ?? true),
  );
});

/** The language that a file is written in, also where it is a manifest. */
export function descriptorOf(path: string): Descriptor | undefined {
  return LANGUAGES.find(({ ends }) => ends.some((end) => path.endsWith(end)));
}
