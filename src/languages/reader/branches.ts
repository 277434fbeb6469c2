import type { Assertion, Excerpt, Guard } from '../../core/facts/tests.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import { type ClaimFacts, claimsOf } from './claims.ts';
import { isForPlatform, termsOf } from './conditions.ts';
import { constantTruth } from './constants.ts';
import { addAssertions, type Exit, excerptOf, type Frame, guarded, walk } from './frame.ts';
import { matcherNamed } from './matchers.ts';
import { operands } from './predicates.ts';
import type { Value } from './scope.ts';
import type { ShapeOf } from './shapes.ts';
import { excerpt } from './spelling.ts';

import { type Failure, failureIn } from './throws.ts';

type Branch = ShapeOf<'branch'>;

/** How many assertions back a condition's answer is looked for. */
const RECENT = 8;

export function readBranch(node: SyntaxNode, branch: Branch, outer: Frame): Exit[] {
  const scope = outer.scope.inner();
  if (branch.setup) scope.hoist(branch.setup, [branch.setup]);
  const frame = { ...outer, scope };
  walk(branch.setup, frame);
  walk(branch.condition, frame);
  const condition = scope.value(branch.condition);
  const header = `if (${excerpt(condition.bare.node.text)})`;

  const yesFails = failureIn(branch.yes, frame);
  const failure = yesFails ?? failureIn(branch.no, frame);
  if (!failure) return readArms(branch, condition, excerptOf(node, header), frame);
  // `if (wrong) fail()` is an assertion, and the other arm runs whenever it holds.
  const matcher = matcherNamed('ok', yesFails !== undefined);
  // The last `else` of a chain rejects a case that nobody wrote an arm for.
  const isDefault = !yesFails && (node.parent?.type === node.type || node.parent?.type === 'else_clause');
  const incidental = isDefault || isSetUp(failure, condition, frame);
  const assertion = { matcher, subject: condition, args: [], label: header, incidental };
  addAssertions(frame, node, [assertion], `${header} ${failure.node.text}`);
  return walk(yesFails ? branch.no : branch.yes, frame);
}

/** Fakes throw, set-up throws and callbacks pass errors on, without being checks. */
function isSetUp({ by, node }: Failure, condition: Value, { inCallback, inHandler, setUp }: Frame): boolean {
  if (inHandler || by === 'forward') return true;
  // A helper that checks something is given what to check.
  const isOnOwnWork = setUp !== undefined && !wordsIn(condition.written).some((word) => setUp.includes(word));
  return by === 'throw' && (inCallback || isOnOwnWork || !/Error\b/.test(node.text));
}

function readArms({ yes, no }: Branch, condition: Value, { line, text }: Excerpt, frame: Frame): Exit[] {
  const { assertions } = frame.test;
  const asked = claimsOf({ matcher: matcherNamed('ok'), subject: condition, args: [], label: '' });
  // To ask what the test has just asserted only narrows a type.
  const isSettled = asked.every((question) => assertions.slice(-RECENT).some((each) => answers(each, question)));
  const arms = [yes, no].map((arm, index) => {
    const holds = index === 0;
    const guards = arm
      ? guardsOf(condition, holds, { line, text: holds ? text : text.replace('if', 'if not'), kind: 'condition' })
      : [];
    const known = assertions.length;
    const [exit] = walk(arm, guarded(frame, guards));
    return { holds, guards, exit, asserted: assertions.slice(known) };
  });

  // With firm assertions on both paths the test checks something either way, unless it picks the one that passes.
  const firm = arms.filter(({ asserted }) => asserted.some(isFirm));
  const isCircular = asked.some((question) => arms[0]?.asserted.some((each) => repeats(each, question)));
  const checksBoth = firm.length === 2 || areOpposite(arms[0]?.asserted, arms[1]?.asserted, asked);
  const exits = arms.flatMap(({ holds, exit }) => {
    if (!exit) return [];
    const guards = guardsOf(condition, !holds, { line, text: `${text} ${exit.guard.text}`, kind: 'exit' });
    return guards.map((guard) => ({ from: exit.from, guard }));
  });
  const isHarmless = isSettled || (!isCircular && (checksBoth || firm.some(({ exit }) => exit)));
  if (!isHarmless) return exits;
  const { harmless, harmlessExits } = frame.reading;
  for (const guard of arms.flatMap(({ guards }) => guards)) harmless.add(guard);
  const passed = exits.map(({ guard }) => ({ condition: guard.condition, firstAssertion: assertions.length }));
  harmlessExits.set(frame.test, [...(harmlessExits.get(frame.test) ?? []), ...passed]);
  return [];
}

/** Whether one arm denies what the other asserts, of something that the condition does not ask about. */
function areOpposite(yes: Assertion[] = [], no: Assertion[] = [], asked: readonly ClaimFacts[]): boolean {
  const isOpen = ({ subject, vacuous }: Assertion) =>
    !vacuous && !asked.some((question) => question.subject.includes(subject));
  return yes.filter(isOpen).some((one) => no.some((other) => repeats(one, other) && one.negated !== other.negated));
}

function repeats(assertion: Assertion, { subject, claim, expected }: ClaimFacts): boolean {
  return assertion.subject === subject && assertion.claim === claim && assertion.expected === expected;
}

function answers(assertion: Assertion, question: ClaimFacts): boolean {
  const asksPresence = question.claim === 'truthy' || question.expected === 'null' || question.expected === 'undefined';
  if (assertion.subject !== question.subject) return false;
  if (asksPresence || !isFirm(assertion)) return asksPresence;
  // That a text holds one word does not say whether it holds another.
  const asksValue = question.claim === 'part' || (question.claim === 'equal' && question.expected !== '0');
  const pinsIt = assertion.claim === 'equal' && !assertion.ofSize === !question.ofSize;
  return !asksValue || pinsIt || repeats(assertion, question);
}

/** One guard for each thing that must be so for the condition to come out as `holds`. */
function guardsOf(condition: Value, holds: boolean, guard: Omit<Guard, 'condition'>): Guard[] {
  const truth = constantTruth(condition);
  if (truth !== undefined) return truth === holds ? [] : [{ ...guard, condition: '' }];
  const needed = operands(condition, holds ? '&&' : '||');
  return needed.map((operand) => {
    const terms = termsOf(operand, holds);
    const spelled = holds ? operand.inlined : `!${operand.inlined}`;
    return {
      ...guard,
      condition: spelled,
      terms,
      // Its patterns are slow to compile, and only a new guard is asked.
      get forPlatform() {
        return isForPlatform(terms, false);
      },
    };
  });
}

function isFirm({ vacuous, claim, negated, subject }: Assertion): boolean {
  return !vacuous && !(claim === 'equal' && negated) && !(claim === 'truthy' && !negated && !subject.endsWith(')'));
}
