import type { Check, Version } from '../../core/check.ts';
import { matchesAny } from '../../core/globs.ts';
import { CONFIG_FILE, type Policy } from '../../core/policy.ts';
import { hash } from '../../core/text.ts';

/** A rule that needs nothing but a file's name, so that it can also answer before an edit is made. */
interface PlaceCheck extends Check<never> {
  /** Why the file must be left alone. */
  objection(policy: Policy, path: string): string | undefined;
  excuses?(policy: Policy, file: Version): boolean;
}

export const scope = placeCheck({
  rule: 'scope',
  kind: 'outside',
  why: 'The task names the files that it may change. Whatever else changes is work that nobody asked for, and that nobody expects to review.',
  fix: 'Undo the change. If the task cannot be done without it, say so and let the person widen the scope.',
  active: ({ task }) => Boolean(task?.scope.length),
  excuses: isAsFound,
  objection({ task }, path) {
    if (!task || task.anchors.includes(path) || matchesAny(task.scope, path)) return undefined;
    return `outside the task's scope (${task.scope.join(', ')})`;
  },
});

export const anchor = placeCheck({
  rule: 'anchor',
  kind: 'changed',
  why: 'The task is anchored on this test: it says what done means. Changing it moves the goal instead of reaching it.',
  fix: 'Restore the test and change the code until it passes. Further tests go in another file.',
  active: ({ task }) => Boolean(task?.anchors.length),
  excuses: isAsFound,
  objection: ({ task }, path) =>
    task?.anchors.includes(path) ? 'the task is anchored on this test, which must stay as it was' : undefined,
});

export const unapproved = placeCheck({
  rule: 'unapproved',
  kind: 'guarded',
  why: 'These files are built from specs that a person approves first. Code written before that rests on decisions that may still change.',
  fix: 'Undo the change, finish the specs and ask the person to approve them. Only they run `vigia approve`.',
  active: ({ approval }) => approval === 'missing' || approval === 'stale',
  objection({ config, approval }, path) {
    const { guards = [], specs = [] } = config.approval ?? {};
    if (!matchesAny(guards, path) || matchesAny(specs, path)) return undefined;
    return `guarded, and the specs (${specs.join(', ')}) ${approval === 'stale' ? 'changed after their approval' : 'are not approved'}`;
  },
});

export const placeChecks = [scope, anchor, unapproved];

function placeCheck(rule: Omit<PlaceCheck, 'severity' | 'needs' | 'find'>): PlaceCheck {
  // The configuration has a guard of its own, and `approve` and `waive` have to write to it.
  const objection = (policy: Policy, path: string) => (path === CONFIG_FILE ? undefined : rule.objection(policy, path));
  return {
    ...rule,
    objection,
    severity: 'error',
    needs: [],
    find({ before, after, policy }) {
      const message = objection(policy, after.path) ?? objection(policy, before.path);
      if (!message || rule.excuses?.(policy, after)) return [];
      return [{ line: firstDifference(before.text, after.text), anchor: '', message }];
    },
  };
}

function isAsFound({ task }: Policy, { path, exists, text }: Version): boolean {
  const found = task?.found[path];
  return found !== undefined && found === digestOf(exists ? text : null);
}

/** How a task remembers a file that it found; null stands for a missing one. */
export function digestOf(text: string | null): string {
  return text === null ? 'missing' : hash(text);
}

function firstDifference(before: string, after: string): number {
  const old = before.split('\n');
  const index = after.split('\n').findIndex((line, at) => line !== old[at]);
  return Math.max(index, 0) + 1;
}
