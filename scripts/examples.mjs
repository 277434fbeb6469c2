import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readCorpus } from './corpus.mjs';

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

/** For each `rule/kind`, its shortest case that fires; for a rule without cases, its staged example. */
export function examples() {
  const firing = readCorpus()
    .filter(({ findings }) => findings.length > 0)
    .map(({ name, why, files }) => ({
      kind: name.split(/[\\/]/, 2).join('/'),
      about: why,
      lines: files.flatMap(({ header, lines }) => [`=== ${header}`, ...lines]),
    }))
    .sort((a, b) => b.lines.join('\n').length - a.lines.join('\n').length);
  return { ...STAGED, ...Object.fromEntries(firing.map(({ kind, ...example }) => [kind, example])) };
}

export function writeExamples(dist) {
  writeFileSync(join(dist, 'examples.json'), JSON.stringify(examples()));
}
