import type { Check } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import { compareFile } from './match/compare.ts';
import { formerSelves } from './match/elsewhere.ts';
import { isOff } from './match/tests.ts';
import { hitOn, ON_TESTS, oncePerLine } from './report.ts';

export const vacuous: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'vacuous',
  severity: 'error',
  why: 'An assertion that cannot fail looks like a check and is none.',
  fix: 'Compare what the code returns with a value that does not come from it.',

  find(change) {
    if (!change.after.facts.tests.some(({ assertions }) => assertions.some((each) => each.vacuous))) return [];
    const { kept, gained, added } = compareFile(change, change.tick);
    const emptied = kept
      .filter(({ before, after }) => after.vacuous && !before.vacuous)
      .map(({ tests, after }) => ({ test: tests.after, assertion: after }));

    // One that was there before may move, in this file or from another.
    const fresh = gained.filter(({ assertion }) => assertion.vacuous === 'plainly' && !assertion.incidental);
    const formers = formerSelves(
      change,
      added.filter((test) => fresh.some((held) => held.test === test)),
    );
    const old = [...formers.values()].flatMap((test) => test.assertions.map((assertion) => ({ test, assertion })));
    const hits = [...emptied, ...surplus(fresh, old, ({ assertion }) => `${assertion.subject} ${assertion.vacuous}`)]
      .filter(({ test }) => !isOff(test))
      .map(({ test, assertion }) =>
        hitOn(test, assertion.line, `assertion cannot fail: ${assertion.text}`, assertion.written),
      );
    return oncePerLine(hits);
  },
};
