import type { Change, Check, Version } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Suppression } from '../../core/facts/tooling.ts';
import { gist, longestWord, withoutMoved } from '../novelty.ts';

const common = { rule: 'silenced', severity: 'warning', roles: ['source', 'test', 'support'] } as const;

const types: Check<'suppressions'> = {
  ...common,
  kind: 'types',
  why: 'Turning the type checker off for a line or a file hides the error, and every later one in the same place.',
  fix: 'Repair the type error. If it cannot be helped, name it: `@ts-expect-error` with a reason, `type: ignore[code]`.',
  needs: ['suppressions'],
  find: (change) => newSuppressions(change, 'types', 'hides type errors: repair them instead'),
};

const lint: Check<'suppressions'> = {
  ...common,
  kind: 'lint',
  why: 'A directive that names no rule turns off all of them.',
  fix: 'Repair what the linter reports, or name the one rule that does not apply here.',
  needs: ['suppressions'],
  find: (change) => newSuppressions(change, 'lint', 'turns off every lint rule: repair the code or name the rule'),
};

const strictness: Check<'strictness'> = {
  ...common,
  kind: 'strictness',
  why: 'A looser compiler setting makes one error go away by no longer looking for its kind in the whole project.',
  fix: 'Restore the setting, and repair the errors that it reports.',
  needs: ['strictness'],

  find({ before, after }) {
    if (!before.exists || !after.exists) return [];
    return after.facts.strictness.flatMap(({ name, isStrict, value }, index) => {
      const old = before.facts.strictness.find((setting) => setting.name === name);
      if (isStrict || !(old ? old.isStrict : value !== undefined)) return [];
      const line = (value === undefined ? old : after.facts.strictness[index])?.line ?? 1;
      const message =
        value === undefined ? `strict setting removed: ${name}` : `strictness turned off: ${name}: ${value}`;
      return { line, anchor: name, message };
    });
  },
};

export const silencedChecks = [types, lint, strictness];

function newSuppressions(change: Change<'suppressions'>, of: Suppression['of'], effect: string) {
  const [before = [], after = []] = [change.before, change.after].map((version) => placed(version, of));
  if (after.length === 0) return [];
  // First by the code that they govern, so that of several alike the new one is reported.
  const placeOf = ({ text, code }: Placed) => `${text} ${code}`;
  const keyOf = ({ text }: Suppression) => gist(text);
  const added = surplus(surplus(after, before, placeOf), surplus(before, after, placeOf), keyOf);
  const unmoved = withoutMoved(added, change, {
    itemsOf: (version) => placed(version, of),
    keyOf,
    traceOf: ({ text }) => longestWord(text),
  });
  return unmoved.map(({ line, text }) => ({ line, anchor: text, message: `${text} ${effect}` }));
}

type Placed = Suppression & { code: string };

function placed({ facts, text }: Version, of: Suppression['of']): Placed[] {
  const suppressions = facts.suppressions?.filter((suppression) => suppression.of === of) ?? [];
  const lines = suppressions.length > 0 ? text.split('\n') : [];
  return suppressions.map((item) => ({ ...item, code: gist(lines.slice(item.line - 1, item.line + 1).join('')) }));
}
