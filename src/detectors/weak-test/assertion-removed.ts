import type { Check, Hit } from '../../core/check.ts';
import { groupBy } from '../../core/collections.ts';
import type { Assertion, Excerpt, Test } from '../../core/facts/tests.ts';
import { calleeWords, wordsIn } from '../../core/words.ts';
import { codeRemovals, isCodeChanged } from './explain/code.ts';
import { isCheck } from './match/assertions.ts';
import type { Comparison } from './match/compare.ts';
import { checkCount, type Losses, lossesOf, seemsRewritten } from './match/losses.ts';
import { rewritesGroundOf } from './match/values.ts';
import { assertionWords, union } from './match/words.ts';
import { asWarning, hitOn, ON_TESTS, oncePerLine } from './report.ts';

export const assertionRemoved: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'assertion-removed',
  severity: 'error',
  why: 'The test still passes and keeps its title, but checks less than it did.',
  fix: 'Put the assertion back and fix what makes it fail.',

  find(change) {
    if (change.after.role !== 'test') return [];
    const { assertions, comparison } = lossesOf(change);
    if (assertions.every(({ lost }) => lost.length === 0)) return [];
    const removalOf = codeRemovals(change, comparison);
    const inHelpers = new Set(
      change.after.facts.tests.flatMap((test) =>
        test.assertions.flatMap(({ call, text }) => (call || test.kind === 'helper' ? text : [])),
      ),
    );

    const successors = new Map(comparison.pairs.map(({ before, after }) => [before, after]));
    const split = new Set(
      comparison.kept.flatMap(({ tests }) => (successors.get(tests.before) === tests.after ? [] : tests.before)),
    );

    // Values that follow the code may take along an assertion that rested on them.
    const keptBy = groupBy(isCodeChanged(change) ? comparison.kept : [], ({ tests }) => tests.before);

    const hits = assertions.flatMap((loss) => {
      const { test, lost } = loss;
      const isInferred =
        (split.has(test) && isMadeUpFor(loss, comparison)) ||
        ((split.has(test) || fitsNewTable(loss, comparison)) && seemsRewritten(test, comparison));
      const placed = lost.map((assertion) => ({ assertion, ...placeOf(assertion, loss, inHelpers) }));
      // The claims of one statement share its fate.
      return [...groupBy(placed, ({ line, text }) => `${line} ${text}`).values()].flatMap((group): Hit[] => {
        const [{ line, text, assertion }] = group as [(typeof group)[number]];
        const claims = group.map((each) => each.assertion);
        const fate = removalOf([...union(claims.map(assertionWords)), ...wordsIn(assertion.call?.text ?? '')], claims);
        const hit = hitOn(test, line, `assertion removed: ${text}`, text === assertion.text ? assertion.written : '');
        const followsCode = keptBy.get(test)?.some((pair) => rewritesGroundOf(assertion, pair)) ?? false;
        return fate === 'gone' ? [] : [asWarning(hit, fate !== undefined || isInferred || followsCode)];
      });
    });
    return oncePerLine(hits, ({ line, message }) => `${line} ${message}`);
  },
};

/** Whether the tests that share out a removed test's assertions have as many new ones as it lost. */
function isMadeUpFor({ test, successor, lost }: Losses['assertions'][number], { kept }: Comparison): boolean {
  const heirs = new Set(kept.flatMap(({ tests }) => (tests.before === test ? tests.after : [])));
  const inherited = new Set(kept.map(({ after }) => after));
  const fresh = [...heirs].flatMap(({ assertions }) =>
    assertions.filter((each) => isCheck(each) && !inherited.has(each)),
  );
  return !successor && fresh.length >= lost.length;
}

/** Whether a new table checks as much for each row as a removed test did. */
function fitsNewTable({ test, successor }: Losses['assertions'][number], { grown }: Comparison): boolean {
  return !successor && grown.some((table) => table.rows && checkCount(table) >= checkCount(test));
}

/** What to put back: the call of a helper, one link of a chain, or the whole assertion. */
function placeOf(
  assertion: Assertion,
  { test, successor, lost }: Losses['assertions'][number],
  inHelpers: Set<string>,
): Excerpt {
  const { line, text, call, innerCall, matcher } = assertion;
  const isCallKept = successor?.assertions.some((other) => other.call?.text === call?.text);
  if (innerCall && isCallKept && inHelpers.has(text)) return innerCall;
  if (call && (inHelpers.has(text) || !stillCalls(successor, call))) return call;
  const isSibling = (other: Assertion) => other.line === line && other.text === text && other.call === call;
  const isWhole = test.assertions.every((other) => !isSibling(other) || lost.includes(other));
  return { line, text: isWhole || matcher === text ? text : `${matcher}, from ${text}` };
}

function stillCalls(test: Test | undefined, call: Excerpt): boolean {
  const name = calleeWords(call.text).at(-1) ?? '';
  return test?.helperWords.includes(name) ?? false;
}
