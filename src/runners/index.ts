import { bun } from './bun.ts';
import { cargo } from './cargo.ts';
import { cypress } from './cypress.ts';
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
import type { ByEffect, Runner } from './runner.ts';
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
  Object.entries({ vitest, vite: vitest, jest, mocha, playwright, cypress, nyc, c8: nyc }),
);

/** The settings of the JavaScript runner that a file or a key of `package.json` is named after. */
export function settingsNamed(name: string): ByEffect {
  const tool = /[a-z\d]+?(?=(?:rc)?(?:\W|$))/.exec(name)?.[0] ?? '';
  return BY_CONFIG.get(tool)?.settings ?? {};
}
