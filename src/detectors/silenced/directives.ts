import type { Change, Check, Hit, Version } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Suppression } from '../../core/facts/tooling.ts';
import { wordsIn } from '../../core/words.ts';
import { gist, longestWord, withoutMoved } from '../novelty.ts';
import { common } from './common.ts';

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

const fileWide: Check<'suppressions'> = {
  ...common,
  kind: 'file-wide',
  why: 'A rule that is turned off for a whole file is also off for all the code that is added to it later.',
  fix: 'Repair what the rule reports, or turn it off for the one line where it does not apply.',
  needs: ['suppressions'],

  find(change) {
    const hits = newSuppressions(change, 'rules', 'covers the whole file: repair the code instead');
    // In a new file or a test it is usually a convention of the project.
    const isUsual = !change.before.exists || change.after.role !== 'source';
    const ofClass = newSuppressions(change, 'class', 'covers the whole class');
    const forReview = (hit: Hit): Hit => ({ ...hit, severity: 'review' });
    return [...(isUsual ? hits.map(forReview) : hits), ...ofClass.map(forReview)];
  },
};

export const directiveChecks = [types, lint, fileWide];

function newSuppressions(change: Change<'suppressions'>, of: Suppression['of'], effect: string) {
  const [before = [], after = []] = [change.before, change.after].map((version) => placed(version, of));
  if (after.length === 0) return [];
  // First by the code that they govern, so that of several alike the new one is reported.
  const placeOf = ({ text, code }: Placed) => `${text} ${code}`;
  const keyOf = ({ text }: Suppression) => gist(text);
  const added = surplus(surplus(after, before, placeOf), surplus(before, after, placeOf), keyOf);
  // A list of rules that only got shorter turns nothing off.
  const isNarrower = ({ text }: Placed) =>
    of === 'rules' && before.some((old) => wordsIn(text).every((word) => old.text.includes(word)));
  const unmoved = withoutMoved(
    added.filter((each) => !isNarrower(each)),
    change,
    {
      itemsOf: (version) => placed(version, of),
      keyOf,
      traceOf: ({ text }) => longestWord(text),
    },
  );
  return unmoved.map(({ line, text }) => ({ line, anchor: text, message: `${text} ${effect}` }));
}

type Placed = Suppression & { code: string };

function placed({ facts, text }: Version, of: Suppression['of']): Placed[] {
  const suppressions = facts.suppressions?.filter((suppression) => suppression.of === of) ?? [];
  const lines = suppressions.length > 0 ? text.split('\n') : [];
  return suppressions.map((item) => ({ ...item, code: gist(lines.slice(item.line - 1, item.line + 1).join('')) }));
}
