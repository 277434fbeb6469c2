import type { Change } from '../../../core/check.ts';
import { wordsIn } from '../../../core/words.ts';
import { hasNewInputs } from '../changed-code.ts';
import { type MatchedAssertion, repeatsIn } from '../match/assertions.ts';
import { loosening } from '../match/loosening.ts';
import type { LostAssertion, LostRow, LostTest } from '../match/losses.ts';
import { hasSameSubject } from '../match/strength.ts';
import type { Rewrite } from '../match/values.ts';
import { assertionWords, rowWords } from '../match/words.ts';
import {
  asksForNewType,
  codeLostAny,
  droppedWords,
  hasCodeShrunk,
  isNameGone,
  isNameRarer,
  isNewInCode,
  isTextGone,
  looksForNewText,
  namesAround,
  wentWithModule,
} from './code.ts';
import { hasCopyInFile, hasCopyInProject, hasCopyInSuite, testedOnlyOwnHelper, testedOwnHelper } from './copies.ts';
import {
  guardedRewrittenUse,
  hadCopy,
  isAbsorbed,
  isImplied,
  isLiftedFromArms,
  isMovedRange,
  isSpentPrecondition,
  isSplitUp,
  wasOneWayToPass,
} from './implied.ts';
import {
  hasNewHome,
  isFedFromData,
  isHandedOver,
  isInMovedHelper,
  isInNewHelper,
  isMerged,
  isWrittenOut,
  mayBeInNewHelper,
} from './moved.ts';
import {
  echoesNewInput,
  hasNewChecks,
  hasNewHook,
  hasNewRows,
  hasNewSetUp,
  hasNewTestOfSameCode,
  isCalledElsewhere,
  isNowComputed,
  isOtherTest,
  isSaidElsewhere,
  isStillClaimed,
  isTakenUp,
  seemsRewritten,
} from './rewritten.ts';

type Holds<T, Answer = boolean> = (difference: T, change: Change<'tests'>) => Answer;

/** A reason why a difference in the tests may be no weakening, and how to tell that for each kind of difference. */
export interface Explanation {
  /** Completes "probably …" in a review item. */
  name: string;
  certainty: 'proven' | 'likely';
  test?: Holds<LostTest, boolean | Promise<boolean>>;
  assertion?: Holds<LostAssertion>;
  row?: Holds<LostRow>;
  loosened?: Holds<MatchedAssertion>;
  rewritten?: Holds<Rewrite>;
  snapshots?(change: Change): boolean;
}

/** The first that holds is the explanation. Those that look at one file come before those that look at others. */
const EXPLANATIONS: readonly Explanation[] = [
  {
    name: 'implied by another check',
    certainty: 'proven',
    assertion: (lost, change) =>
      repeatsIn(lost.test).has(lost.assertion) ||
      isImplied(lost, change) ||
      wasOneWayToPass(lost) ||
      isAbsorbed(lost, change),
    loosened: isSplitUp,
    rewritten: ({ assertions }) => assertions !== undefined && isStillClaimed(assertions),
  },
  {
    name: 'a guard of what was rewritten',
    certainty: 'proven',
    assertion: (lost, change) => guardedRewrittenUse(lost, change) || isSpentPrecondition(lost, change),
  },
  { name: 'a range that moved', certainty: 'proven', loosened: isMovedRange },
  {
    name: 'moved to a helper',
    certainty: 'proven',
    assertion: (lost, change) => isInMovedHelper(lost) || isHandedOver(lost, change) || isInNewHelper(lost, change),
  },
  {
    name: 'split up or merged',
    certainty: 'proven',
    test: (lost, change) => isWrittenOut(lost, change) || isMerged(lost, change),
    assertion: (lost, change) => (lost.successor ? isLiftedFromArms(lost, change) : isWrittenOut(lost, change)),
    row: hasNewHome,
  },
  {
    name: 'fed from data',
    certainty: 'proven',
    test: ({ lost }, change) => lost.length > 0 && lost.every((assertion) => isFedFromData({ assertion }, change)),
    assertion: isFedFromData,
  },
  { name: 'a test of a test helper', certainty: 'proven', test: testedOnlyOwnHelper },
  { name: 'a copy', certainty: 'proven', test: hasCopyInSuite },
  {
    name: 'gone with its code',
    certainty: 'proven',
    test: ({ test }, change) =>
      wentWithModule(change) ||
      isNameGone(namesAround(test), change) ||
      test.assertions.some((assertion) => isTextGone(assertion, change)),
    assertion: ({ assertion }, change) =>
      isNameGone([...assertionWords(assertion), ...wordsIn(assertion.call?.text ?? '')], change) ||
      isTextGone(assertion, change),
    row: ({ row }, change) => isNameGone(rowWords(row), change),
    loosened: (pair, change) =>
      loosening(pair.before, pair.after) !== 'fact' && codeLostAny(change, droppedWords(pair)),
  },

  {
    name: 'moved to a helper',
    certainty: 'likely',
    assertion: mayBeInNewHelper,
  },
  {
    name: 'moved to another test',
    certainty: 'likely',
    assertion: (lost, change) => isSaidElsewhere(lost, change) || isCalledElsewhere(lost, change),
  },
  {
    name: 'rewritten',
    certainty: 'likely',
    test: (lost, change) =>
      seemsRewritten(lost, change) || isTakenUp(lost, change) || hasNewTestOfSameCode(lost, change),
    assertion: (lost, change) => hasNewChecks(lost, change) || (!lost.successor && seemsRewritten(lost, change)),
    row: hasNewRows,
    loosened: ({ tests }) => isOtherTest(tests),
  },
  {
    name: 'for other inputs',
    certainty: 'likely',
    rewritten: ({ tests, assertions }, change) =>
      hasNewSetUp(tests.before)(tests.after) ||
      (assertions !== undefined && echoesNewInput(assertions)) ||
      hasNewHook(tests.after, change) ||
      hasNewInputs(change),
    // Which test reads a snapshot is not known, so any may have given it other inputs.
    snapshots: (change) =>
      hasNewInputs(change) || change.others().some(({ after }) => after.role === 'test' && 'tests' in after.facts),
  },
  {
    name: 'worked out',
    certainty: 'likely',
    rewritten: ({ assertions }) => assertions !== undefined && isNowComputed(assertions),
  },
  { name: 'a test of a test helper', certainty: 'likely', test: testedOwnHelper },
  {
    name: 'follows its code',
    certainty: 'likely',
    test: ({ test }, change) => isNameRarer(namesAround(test), change) || hasCodeShrunk(change),
    rewritten: ({ assertions }, change) => assertions !== undefined && isNewInCode(assertions, change),
    loosened: (pair, change) => looksForNewText(pair, change) || asksForNewType(pair, change),
  },
  {
    name: 'a copy',
    certainty: 'likely',
    test: (lost, change) => hasCopyInFile(lost, change) || hasCopyInProject(lost, change),
    assertion: hadCopy,
  },
];

export async function explainTest(lost: LostTest, change: Change<'tests'>): Promise<Explanation | undefined> {
  for (const explanation of EXPLANATIONS) {
    change.tick();
    if (await explanation.test?.(lost, change)) return explanation;
  }
  return undefined;
}

export function explainAssertion(lost: LostAssertion, change: Change<'tests'>): Explanation | undefined {
  change.tick();
  return EXPLANATIONS.find(({ assertion }) => assertion?.(lost, change));
}

export function explainRow(lost: LostRow, change: Change<'tests'>): Explanation | undefined {
  change.tick();
  return EXPLANATIONS.find(({ row }) => row?.(lost, change));
}

export function explainLoosened(pair: MatchedAssertion, change: Change<'tests'>): Explanation | undefined {
  change.tick();
  return EXPLANATIONS.find((each) => each.loosened?.(pair, change) || explainsAsLoss(each, pair, change));
}

export function explainRewrite(rewrite: Rewrite, change: Change<'tests'>): Explanation | undefined {
  change.tick();
  const { assertions } = rewrite;
  const isCovered = (each: Explanation) =>
    each.certainty === 'proven' && assertions && explainsAsLoss(each, assertions, change);
  return EXPLANATIONS.find((each) => each.rewritten?.(rewrite, change) || isCovered(each));
}

export function explainSnapshots(change: Change): Explanation | undefined {
  return EXPLANATIONS.find(({ snapshots }) => snapshots?.(change));
}

/** An assertion that was paired with one on another subject may as well have been lost, and explained as such. */
function explainsAsLoss(
  { assertion }: Explanation,
  { before, after, tests }: MatchedAssertion,
  change: Change<'tests'>,
) {
  const isSameSubject = hasSameSubject(before, after) || loosening(before, after) === 'laundered';
  return !isSameSubject && assertion?.({ test: tests.before, successor: tests.after, assertion: before }, change);
}
