import { basename, join } from 'node:path';
import { vi } from 'vitest';
import { configOf } from '../../src/contract/files/config-file.ts';
import { CONFIG_FILE } from '../../src/core/policy.ts';
import { judgeAll } from '../../src/engine/whole-change.ts';
import { buildReport } from '../../src/report/build.ts';
import { contextFor } from './project.ts';

export type Files = Record<string, string>;

const current = vi.hoisted(() => ({ fold: true }));

// The bundle's loader of addons needs a CommonJS module.
vi.mock('../../src/parsers/addon.ts', () => ({
  loadAddon: (name: string, file: string) => require(`${import.meta.dirname}/../../node_modules/${name}/${file}`),
}));

// The wasm grammars lie beside the bundle, not beside the source.
vi.mock('web-tree-sitter', async (original) => {
  const real = await original<typeof import('web-tree-sitter')>();
  const load = (path: string) => real.Language.load(join(import.meta.dirname, '../../dist', basename(path)));
  return { ...real, Language: { load } };
});

vi.mock('../../src/languages/outline.ts', async (original) => {
  const { outline } = await original<typeof import('../../src/languages/outline.ts')>();
  return { outline: (...args: Parameters<typeof outline>) => (current.fold ? outline(...args) : []) };
});

/** The report of `vigia check` on a repository whose files change from `before` to `after`, made in this process. */
export async function judgeFiles(before: Files, after: Files, { fold = true } = {}) {
  current.fold = fold;
  const source = (files: Files) => async (paths: readonly string[]) => paths.map((path) => files[path] ?? null);
  const policy = { config: await configOf(after[CONFIG_FILE] ?? null) };
  const paths = Object.keys({ ...before, ...after });
  const context = await contextFor(before, after, policy);
  const { verdicts } = await judgeAll({ paths, before: source(before), after: source(after) }, context);
  return buildReport({ base: undefined, verdicts, policy });
}
