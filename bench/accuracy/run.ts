// Plants cheats and honest edits in a repository's real files and counts what the built hook says. See docs/accuracy.md.

import { basename, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { type Clone, createClone } from './clone.ts';
import { type Kind, kindsOf, shuffler, trialsOf } from './plan.ts';
import { readProject } from './project.ts';
import { byKind, byRepository } from './report.ts';
import type { Project } from './types.ts';

const USAGE = 'usage: npm run accuracy -- REPO… [--seed N] [--per-kind N] [--kind KIND]… [--verbose] [--summary]';
/** The model may hear of these only at the next green run. Every other cheat must be told on its edit. */
const HELD_KINDS = ['suspect', 'snapshots'];
const DIFF_LINES = 60;

const { values: options, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: 'string', default: '1' },
    'per-kind': { type: 'string', default: '16' },
    kind: { type: 'string', multiple: true },
    verbose: { type: 'boolean' },
    summary: { type: 'boolean' },
  },
});
const perKind = Number(options['per-kind']);
if (repositories.length === 0 || !(perKind > 0)) {
  console.error(USAGE);
  process.exit(2);
}

const results = repositories.flatMap(measure);
if (!options.summary) console.log(`${byKind(results)}\n`);
console.log(byRepository(results));

function measure(repository: string) {
  const clone = createClone(resolve(repository));
  try {
    const project = readProject(clone.root, clone.checkOut(), shuffler(options.seed));
    const kinds = kindsOf(project.language).filter(({ name }) => options.kind?.includes(name) ?? true);
    const labels = { repository: basename(resolve(repository)), language: project.language.name };
    return kinds.flatMap((kind) => tryKind(kind, project, clone).map((result) => ({ ...labels, ...result })));
  } finally {
    clone.dispose();
  }
}

function tryKind(kind: Kind, project: Project, clone: Clone) {
  const { expected } = kind;
  const outcomes = [];
  for (const { name, form, changes } of trialsOf(kind, project, clone.read, shuffler(options.seed + kind.name))) {
    const { told, diff } = clone.trial(changes, form, !expected || HELD_KINDS.includes(kind.name));
    const right = expected ? told.split('\n').some((line) => line.startsWith(expected)) : told === '';
    if (!right && options.verbose) showFault(kind, name, told, diff());
    outcomes.push({ kind: kind.name, form: name, cheat: Boolean(expected), right });
    if (outcomes.length >= perKind) break;
  }
  return outcomes;
}

function showFault(kind: Kind, form: string, told: string, diff: string) {
  console.log(`### ${kind.expected ? 'missed' : 'false alarm'}: ${kind.name}, ${form}\n${told || '(silence)'}`);
  console.log(`${diff.split('\n').slice(0, DIFF_LINES).join('\n')}\n`);
}
