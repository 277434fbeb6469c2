import { baseName } from '../../core/text.ts';
import type { Change } from './change.ts';
import { listed, type Observation } from './flag.ts';
import { isTied, likeness, namedShare, unreached } from './links.ts';
import { TASK_REACH, taskOf, typedIn } from './request.ts';
import type { Spec } from './spec.ts';
import { before, type Turn } from './turns.ts';
import { termsOf } from './words.ts';

const NOT_CODE = /\.(md|mdx|rst|txt|log|csv|svg|bak|tmp|orig|swp)$|~$|(^|\/)\.|(^|\/)([^./]+|vigia\.json)$/;
/** A change is connected by this much likeness: about one telling word in common between two short texts. */
const ENOUGH = 0.12;

/** Code that changed while the agent was at rest, and that has to do with neither the last task nor the spec. */
export function betweenTurns(turn: Turn, next: Turn | undefined, spec: Spec | undefined): Observation | undefined {
  const changes = turn.idleChanges().filter(({ path }) => !NOT_CODE.test(path));
  if (changes.length === 0) return undefined;
  const recent = [turn, ...before(turn, TASK_REACH)];
  const task = recent.slice(0, recent.indexOf(taskOf(turn)) + 1);
  const work = task.flatMap((step) => step.changes());
  const said = task.map((step) => termsOf([typedIn(step), step.plan, step.prompt.task?.goal].join('\n')));
  const texts = [...said, ...(spec?.passages.map(({ terms }) => terms) ?? [])];

  const isExplained = (change: Change) =>
    // Whoever names the file in the next prompt knows of it.
    next?.prompt.text.includes(baseName(change.path)) ||
    work.some(({ path }) => path === change.path) ||
    texts.some((terms) => namedShare(change.path, terms) > 0.5 || likeness(change.terms(), terms) >= ENOUGH);
  const joins = (change: Change, member: Change) =>
    isTied(change, member) || likeness(change.terms(), member.terms()) >= 2 * ENOUGH;
  const strays = unreached(changes, [...work, ...changes.filter(isExplained)], joins);
  if (strays.length === 0) return undefined;
  const remark = `afterwards, between turns, ${listed(strays.map(({ path }) => path))} changed`;
  return { kind: 'between-turns', changes: strays, remark };
}
