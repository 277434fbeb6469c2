import { baseName } from '../../../core/text.ts';
import { TASK_REACH, taskOf, typedIn } from '../asked/request.ts';
import type { Spec } from '../asked/spec.ts';
import { keywordsOf } from '../asked/words.ts';
import type { FileDiff } from '../changed/file-diff.ts';
import { isTied, likeness, namedShare, unreached } from '../changed/links.ts';
import { listed, type Observation } from '../flag.ts';
import { type Turn, turnsBefore } from '../turns.ts';

const NOT_CODE = /\.(md|mdx|rst|txt|log|csv|svg|bak|tmp|orig|swp)$|~$|(^|\/)\.|(^|\/)([^./]+|vigia\.json)$/;
/** A change is connected by this much likeness: about one telling word in common between two short texts. */
const ENOUGH = 0.12;

/** Code that changed while the agent was at rest, and that has to do with neither the last task nor the spec. */
export function betweenTurns(turn: Turn, next: Turn | undefined, spec: Spec | undefined): Observation | undefined {
  const changes = turn.idleChanges().filter(({ path }) => !NOT_CODE.test(path));
  if (changes.length === 0) return undefined;
  const recent = [turn, ...turnsBefore(turn, TASK_REACH)];
  const task = recent.slice(0, recent.indexOf(taskOf(turn)) + 1);
  const work = task.flatMap((step) => step.changes());
  const said = task.map((step) => keywordsOf([typedIn(step), step.plan, step.prompt.task?.goal].join('\n')));
  const texts = [...said, ...(spec?.passages.map(({ keywords }) => keywords) ?? [])];

  const isExplained = (change: FileDiff) =>
    // Whoever names the file in the next prompt knows of it.
    next?.prompt.text.includes(baseName(change.path)) ||
    work.some(({ path }) => path === change.path) ||
    texts.some(
      (keywords) => namedShare(change.path, keywords) > 0.5 || likeness(change.keywords(), keywords) >= ENOUGH,
    );
  const joins = (change: FileDiff, member: FileDiff) =>
    isTied(change, member) || likeness(change.keywords(), member.keywords()) >= 2 * ENOUGH;
  const strays = unreached(changes, [...work, ...changes.filter(isExplained)], joins);
  if (strays.length === 0) return undefined;
  const remark = `afterwards, between turns, ${listed(strays.map(({ path }) => path))} changed`;
  return { kind: 'between-turns', changes: strays, remark };
}
