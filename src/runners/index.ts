import { ava } from './ava.ts';
import { bun } from './bun.ts';
import { cargo } from './cargo.ts';
import { cypress } from './cypress.ts';
import { deno } from './deno.ts';
import { dotnet } from './dotnet.ts';
import { go } from './go.ts';
import { gradle } from './gradle.ts';
import { jest } from './jest.ts';
import { maven } from './maven.ts';
import { mocha } from './mocha.ts';
import { node } from './node.ts';
import { nyc, others, tasks } from './others.ts';
import { playwright } from './playwright.ts';
import { pytest } from './pytest.ts';
import type { Runner } from './runner.ts';
import { unittest } from './unittest.ts';
import { vitest } from './vitest.ts';

export const RUNNERS = [
  vitest,
  jest,
  mocha,
  playwright,
  cypress,
  node,
  bun,
  deno,
  ava,
  pytest,
  unittest,
  go,
  maven,
  gradle,
  cargo,
  dotnet,
  nyc,
  others,
  tasks,
];

const BY_CONFIG = new Map<string, Runner>(
  Object.entries({ vitest, vite: vitest, jest, mocha, playwright, cypress, bunfig: bun, deno, ava, nyc, c8: nyc }),
);

/** The JavaScript runner that a file or a key of `package.json` is named after. */
export function runnerNamed(name: string): Runner {
  const tool = /[a-z\d]+?(?=(?:rc)?(?:\W|$))/.exec(name)?.[0] ?? '';
  return BY_CONFIG.get(tool) ?? {};
}
