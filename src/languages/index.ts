import type { Language } from './language.ts';

export interface FileType {
  /** Files of one family can be renamed into each other. */
  family: string;
  pattern: RegExp;
  /** Read before source files when time is short. */
  manifest?: true;
  load(): Promise<Language>;
}

/** The first match wins. */
const FILE_TYPES: readonly FileType[] = [
  { family: 'script', pattern: /\.[cm]?ts$/, load: async () => (await import('./javascript/index.ts')).typescript },
  { family: 'script', pattern: /\.([cm]?js|[jt]sx)$/, load: async () => (await import('./javascript/index.ts')).tsx },
  { family: 'java', pattern: /\.java$/, load: async () => (await import('./java/index.ts')).java },
  { family: 'python', pattern: /\.py$/, load: async () => (await import('./python/index.ts')).python },
  { family: 'go', pattern: /\.go$/, load: async () => (await import('./go/index.ts')).go },
  { family: 'snapshot', pattern: /\.snap$/, load: async () => (await import('./snapshot.ts')).snapshot },
];

export function fileTypeOf(path: string): FileType | undefined {
  return FILE_TYPES.find(({ pattern }) => pattern.test(path));
}
