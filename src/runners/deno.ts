import type { Runner } from './runner.ts';

export const deno: Runner = {
  command: /^deno test /,
  ambiguousFlags: { off: /^--no-run$/, update: /^(?:-u|--update)$/, pick: /^--filter=/, exclude: /^--ignore=/ },
  takesFolders: /^test$/,
  settings: { exclude: /^(?:test\.)?exclude$/, include: /(?<=^test\.)include$/ },
};
