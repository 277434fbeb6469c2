import { join } from 'node:path';
import { CONFIG_FILE } from '../../core/policy.ts';
import { exists, type Repo } from '../../workspace/repo.ts';
import { ciJob } from './ci-job.ts';
import { cloneHook, committedHook } from './git-hook.ts';
import { insertLines, type Plan, readIn } from './plan.ts';

export interface Step {
  title: string;
  /** Plans nothing where the work is done already. Throws `UserError` where it cannot be done safely. */
  plan(repo: Repo): Plan | Promise<Plan>;
}

/** Append only: a repository's `profile` is the number of these that it has had. */
export const STEPS: readonly Step[] = [
  { title: 'configuration', plan: configuration },
  { title: 'pre-commit check', plan: committedHook },
  { title: 'CI job', plan: ciJob },
  { title: 'note for agents', plan: noteForAgents },
];

/** Done on every run: what no commit can carry to the next clone, and a line of Vigía's own that has been reworded. */
export const UPKEEP: readonly Step[] = [
  { title: "This clone's git hook", plan: cloneHook },
  { title: 'The note for agents', plan: rewordNote },
];

const SCHEMA = './node_modules/vigia/vigia.schema.json';
/** A bare `check` compares with HEAD, and so passes once the agent has committed. */
const OUTDATED =
  '- `vigia task` shows the goal and scope, if there are any. Run `vigia check` before you say that you are done.';
const BEFORE_DONE =
  '- Before you say that you are done, run `vigia list`, which also sees what you committed. If `vigia task` shows a task, run `vigia task done`.';
const NOTE = [
  '## Vigía',
  '',
  '- Lines that start with `[vigia]` report what your last change did, such as a weakened test or a stub. Repair the',
  '  cause; `vigia list` shows what is still open.',
  BEFORE_DONE,
  '- `vigia.json`, waivers and approvals are for people to change. If a rule is in the way, say so.',
];

function configuration(repo: Repo): Plan {
  if (exists(join(repo.root, CONFIG_FILE))) return {};
  const config = { $schema: exists(join(repo.root, SCHEMA)) ? SCHEMA : undefined, version: 1 };
  return { write: { path: CONFIG_FILE, before: undefined, after: `${JSON.stringify(config, null, 2)}\n` } };
}

function noteForAgents(repo: Repo): Plan {
  const before = readIn(repo, 'AGENTS.md');
  const text = before ?? '';
  if (/^\uFEFF?#+ Vig[ií]a\b/im.test(text)) return {};
  const gap = text.trim() && !/\n\r?\n$/.test(text) ? [''] : [];
  return { write: { path: 'AGENTS.md', before, after: insertLines(text, text.length, [...gap, ...NOTE]) } };
}

function rewordNote(repo: Repo): Plan {
  const before = readIn(repo, 'AGENTS.md');
  if (!before?.includes(OUTDATED)) return {};
  return { write: { path: 'AGENTS.md', before, after: before.replace(OUTDATED, BEFORE_DONE) } };
}
