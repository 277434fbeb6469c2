import type { Change, Check, Hit, Version } from '../../core/check.ts';
import { groupBy } from '../../core/collections.ts';
import type { Test } from '../../core/facts/tests.ts';
import { baseName, plural } from '../../core/text.ts';
import { isHiddenByRename } from '../../languages/roles.ts';
import { decide } from './decide.ts';
import { type Explanation, explainRow, explainTest } from './explain/index.ts';
import { compareChange } from './match/elsewhere.ts';
import { type LostRow, type LostTest, lossesOf } from './match/losses.ts';
import { isOff, isWithin } from './match/tests.ts';
import { hitOn, nameOf, ON_TESTS, oncePerLine } from './report.ts';
import { HALF } from './thresholds.ts';

export const testRemoved: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'test-removed',
  severity: 'error',
  why: 'A deleted test cannot fail, and the code that it checked is still there.',
  fix: 'Put the test back and fix what makes it fail. Remove a test only with the code that it checks.',

  async find(change) {
    const { before, after } = change;
    if (after.exists && isHiddenByRename(before, after) && before.whole().tests?.some(({ kind }) => kind === 'test')) {
      const from = baseName(before.path) === baseName(after.path) ? before.path : baseName(before.path);
      const message = `the runner no longer finds these tests: renamed from ${from}`;
      return [{ line: 1, anchor: 'renamed', about: [], message }];
    }
    const { tests, rows } = lossesOf(change);
    const suites = tests.length > 0 ? wholeSuites(change, tests) : [];
    const hits = rows.flatMap((lost) => judgeRow(lost, change));
    for (const [whole, members] of groupBy(tests, ({ test }) => suites.find((suite) => isWithin(test, suite)) ?? test))
      hits.push(...(await judgeTests(whole, members, change)));
    return oncePerLine(hits, ({ line, message }) => `${line} ${message}`);
  },
};

/** The suites that are gone with all their tests, outermost first. */
function wholeSuites(change: Change<'tests'>, lost: readonly LostTest[]): Test[] {
  const isLost = new Set(lost.flatMap(({ test, successor }) => (successor ? [] : test)));
  const survivors = change.before.facts.tests.filter(
    (test) => test.kind === 'test' && !isOff(test) && !isLost.has(test),
  );
  return compareChange(change).removed.filter(
    (suite) =>
      suite.kind === 'suite' &&
      (suite.title || !change.after.exists) &&
      !survivors.some((test) => isWithin(test, suite)),
  );
}

/** A suite or file that went as a whole is one finding, and has the explanation of half its tests. */
async function judgeTests(whole: Test, members: readonly LostTest[], change: Change<'tests'>): Promise<Hit[]> {
  const explanations: Explanation[] = [];
  for (const lost of members) {
    const explanation = await explainTest(lost, change);
    if (explanation) explanations.push(explanation);
  }
  const proven = explanations.filter(({ certainty }) => certainty === 'proven');
  const likely = explanations.filter(({ certainty }) => certainty === 'likely');
  const isEnough = ({ length }: Explanation[]) => length / members.length >= HALF;
  const partly = isEnough(explanations) ? likely[0] : undefined;
  return decide(
    {
      hit: hitOn(whole, whole.line, describe(whole, members, change.after)),
      // A test that keeps its title has been rewritten, if to no purpose.
      effect: members[0]?.successor ? 'check removed' : 'test removed',
      isCertain: true,
      explanation: isEnough(proven) ? proven[0] : partly,
      tests: members.map(({ test }) => test),
      onlyTakesAway: compareChange(change).gained.length === 0,
    },
    change,
  );
}

function describe(whole: Test, members: readonly LostTest[], { facts }: Version): string {
  if (members[0]?.successor) return `test replaced: ${nameOf(whole)} checks none of what it did`;
  const count = members.filter(({ test }) => test.kind === 'test').length;
  const tests = count > 0 ? `, with ${plural(count, 'test')}` : '';
  if (!whole.title) return `test file deleted${tests}`;
  const how = facts.comments?.some(({ text }) => text.includes(whole.title)) ? 'commented out' : 'removed';
  return whole.kind === 'test' ? `test ${how}: ${nameOf(whole)}` : `suite ${how}${tests}: ${nameOf(whole)}`;
}

function judgeRow(lost: LostRow, change: Change<'tests'>): Hit[] {
  const { test, row } = lost;
  const hit = hitOn(test, row.line, `table row removed: ${row.text}`, row.values);
  return decide(
    {
      hit: { ...hit, sides: { before: row.text, after: '' } },
      effect: 'check removed',
      isCertain: true,
      explanation: explainRow(lost, change),
      tests: [test],
      onlyTakesAway: compareChange(change).newRows.length === 0,
    },
    change,
  );
}
