import { Undecidable } from '../../core/errors.ts';
import { foldersAbove, joinPath } from '../../core/paths.ts';
import { placeOf } from '../../core/roles.ts';
import { hasFile } from '../../languages/modules/system.ts';
import { bun } from './bun.ts';
import { go } from './go.ts';
import { gradle } from './gradle.ts';
import { jest } from './jest.ts';
import { maven } from './maven.ts';
import { node } from './node.ts';
import { SCRIPT } from './packages.ts';
import { playwright } from './playwright.ts';
import { pytest } from './pytest.ts';
import type { TestRunner } from './runner.ts';
import { vitest } from './vitest.ts';

/** Tests of Mocha, Cypress and the like. They are not run, and so must not pass for absent. */
const unsupported: TestRunner = {
  name: 'an unknown runner',
  known: {},
  code: SCRIPT,
  folderFor(path, files) {
    const isTest =
      SCRIPT.test(path) &&
      (/^(?:test|spec|cy)$/.test(placeOf(path).mark) || /^\s*(?:it|test)\(/m.test(files.read(path) ?? ''));
    return isTest
      ? (foldersAbove(path).find((folder) => hasFile(files, joinPath(folder, 'package.json'))) ?? '')
      : undefined;
  },
  isEndToEnd: (path) => placeOf(path).mark === 'cy',
  run: () =>
    Promise.reject(new Undecidable('its runner is none of vitest, jest, node:test and bun; declare it as a gate')),
};

/** The first that takes a file runs it. */
export const TEST_RUNNERS: readonly TestRunner[] = [
  vitest,
  jest,
  node,
  bun,
  playwright,
  pytest,
  go,
  maven,
  gradle,
  unsupported,
];
