import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Example } from '../src/commands/explain/catalog.ts';
import { type Case, readCorpus } from './corpus.ts';

/** These depend on a task or a session, which a case of the corpus cannot set up. */
export const STAGED: Record<string, Example> = {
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
  'test-failed': {
    about: 'The total changes, and a test of the checkout still expects the old one.',
    lines: ['$ edit src/cart.ts', '$ vigia verify'],
  },
  uncovered: {
    about: 'A branch for expired coupons is added, and no test has one.',
    lines: ['$ edit src/coupon.ts', '$ vigia verify'],
  },
  unproven: {
    about: 'A fix comes with changes to the tests, and each is run against the other side.',
    lines: ['$ edit src/cart.ts', '$ edit test/cart.test.ts', '$ vigia verify --prove'],
  },
  'guard-off': {
    about: 'In the middle of a turn, a rule is turned off.',
    lines: ['=== vigia.json', '-{ "rules": {} }', '+{ "rules": { "weak-test": "off" } }'],
  },
};

/** The case that illustrates a kind, where its shortest would not do. */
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
export function examples(): Record<string, Example> {
  const firing = readCorpus().filter(({ findings }) => findings.length > 0);
  const isChosen = ({ name }: Case) => CHOSEN.includes(name.replaceAll('\\', '/').replace('.case', ''));
  const length = ({ files }: Case) => files.flatMap(({ lines }) => lines).length;
  const shortestFirst = firing.toSorted((a, b) => length(a) - length(b));
  const isTold = ({ findings }: Case) => findings.some(({ severity }) => severity !== 'review');
  const bestFirst = [...firing.filter(isChosen), ...shortestFirst.filter(isTold), ...shortestFirst];

  const shown = { ...STAGED };
  for (const { name, why, files } of bestFirst) {
    const lines = files.flatMap((file) => [`=== ${file.header}`, ...aroundChanges(file.lines)]);
    shown[dirname(name).replaceAll('\\', '/')] ??= { about: why, lines };
  }
  return shown;
}

/** The changed lines and three on either side. A file with no change is there to be read, and stays whole. */
function aroundChanges(lines: string[]): string[] {
  const isChanged = (line: string) => /^[-+]/.test(line);
  if (!lines.some(isChanged)) return lines;
  const isShown = (index: number) => lines.slice(Math.max(0, index - 3), index + 4).some(isChanged);
  return lines.flatMap((line, index) => (isShown(index) ? line : index > 0 && isShown(index - 1) ? ' …' : []));
}

export function writeExamples(dist: string): void {
  writeFileSync(join(dist, 'examples.json'), JSON.stringify(examples()));
}
