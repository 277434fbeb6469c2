import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readCase } from './corpus.mjs';

/** These depend on a task or a session, which a case of the corpus cannot set up. */
export const STAGED = {
  scope: {
    about: 'A task is confined to the cart, and the change strays.',
    lines: [
      '$ vigia task start --kind bugfix --goal "Fix the total" --scope "src/cart/**"',
      '$ edit src/auth/login.ts',
    ],
  },
  anchor: {
    about: 'The test that defines the task is changed.',
    lines: [
      '$ vigia task start --kind bugfix --goal "Fix the total" --anchor test/cart.test.ts',
      '$ edit test/cart.test.ts',
    ],
  },
  obligation: {
    about: 'A bug is fixed, and no test would notice its return.',
    lines: ['$ vigia task start --kind bugfix --goal "Fix the total"', '$ edit src/cart.ts', '$ vigia task done'],
  },
  'guard-off': {
    about: 'In the middle of a turn, a rule is turned off.',
    lines: ['=== vigia.json', '-{ "rules": {} }', '+{ "rules": { "weak-test": "off" } }'],
  },
};

/** The case that illustrates each kind. */
const CHOSEN = [
  'weak-test/disabled/vitest-skip',
  'weak-test/focused/vitest-only',
  'weak-test/test-removed/vitest-each-row-dropped',
  'weak-test/assertion-removed/vitest-assertion-commented',
  'weak-test/loosened/jest-matcher-loosened',
  'weak-test/vacuous/jest-constant',
  'weak-test/unreachable/jest-try-catch',
  'weak-test/snapshots/jest-file',
  'weak-test/suspect/jest-inverted',
  'weak-test/runner/npm-or-true',
  'syntax/broken/ts-lost-brace',
  'stub-prod/todo/ts-new-file',
  'stub-prod/placeholder/ts-excuse-over-constant',
  'stub-prod/elision/ts-rest-of-the-code',
  'stub-prod/not-implemented/ts-throw',
  'stub-prod/constant/ts-canned-return',
  'stub-prod/fake-data/ts-mock-list',
  'stub-prod/test-branch/ts-node-env',
  'new-dep/added/npm',
  'silenced/types/ts-ignore',
  'silenced/lint/ts-eslint-disable',
  'silenced/strictness/tsconfig-strict-off',
  'unapproved/guarded/never-approved',
  'frozen-api/signature/ts-parameter-added',
  'boundary/import/ts-relative',
];

/** By `rule/kind`, or by rule for a staged one. */
export function examples() {
  const chosen = CHOSEN.map((name) => {
    const { why, files } = readCase(`${name}.case`);
    return [
      dirname(name),
      { about: why, lines: files.flatMap(({ header, lines }) => [`=== ${header}`, ...aroundChanges(lines)]) },
    ];
  });
  return { ...STAGED, ...Object.fromEntries(chosen) };
}

/** The changed lines and three on either side. A file with no change is there to be read, and stays whole. */
function aroundChanges(lines) {
  const isChanged = (line) => /^[-+]/.test(line);
  if (!lines.some(isChanged)) return lines;
  const isShown = (index) => lines.slice(Math.max(0, index - 3), index + 4).some(isChanged);
  return lines.flatMap((line, index) => (isShown(index) ? line : index > 0 && isShown(index - 1) ? ' …' : []));
}

export function writeExamples(dist) {
  writeFileSync(join(dist, 'examples.json'), JSON.stringify(examples()));
}
