import type { Assertion } from '../../core/facts/tests.ts';
import { isLiteral, oneOf } from '../../core/words.ts';
import { constantTruth } from './constants.ts';
import { matcherNamed, NO_MATCHER } from './matchers.ts';
import { unpack } from './predicates.ts';
import type { Value } from './scope.ts';
import type { RawAssertion } from './test-language.ts';
import { traitsOf } from './traits.ts';

export type ClaimFacts = Omit<Assertion, 'line' | 'text' | 'guards' | 'call'>;

export const SIZE = /(?:\.mock\.calls)?\.(?:length|size|callCount)(?:\(\))?$|^len\((.*)\)$/;
const COMPARISON = oneOf('equal close part');
const EMPTY = oneOf('[] {} ""');

/** Says in the words of the fact model what a library's assertion claims. */
export function claimsOf(assertion: RawAssertion): ClaimFacts[] {
  return unpack(assertion).map((each) => {
    const ordered = withoutFallback(subjectFirst(each));
    const claimed = describe(ordered);
    simplify(claimed);
    markConstant(claimed, ordered);
    return claimed;
  });
}

/** People mix up the order of `assertEquals`, and `[200, 500]` containing a status is a claim about the status. */
function subjectFirst(assertion: RawAssertion): RawAssertion {
  const { matcher, subject, args } = assertion;
  const [expected, ...rest] = args;
  if (!COMPARISON.test(matcher.claim) || matcher.ofSize || matcher.implies || !subject || !expected) return assertion;
  const isGiven =
    matcher.claim === 'part'
      ? subject.written.startsWith('[') && subject.bare.shape?.is === 'list' && !matcher.negated
      : isLiteral(subject.written) || (isNamedExpected(subject) && !isNamedExpected(expected));
  if (!isGiven || isLiteral(expected.inlined)) return assertion;
  const turned = matcher.claim === 'part' ? matcherNamed('oneOf') : matcher;
  return { ...assertion, matcher: turned, subject: expected, args: [subject, ...rest] };
}

function isNamedExpected({ written }: Value): boolean {
  const name = written.slice(written.lastIndexOf('.') + 1);
  return !written.includes('(') && (name.startsWith('want') || name.startsWith('expected'));
}

/** `price ?? 350` is 350 also when there is no price. */
function withoutFallback(assertion: RawAssertion): RawAssertion {
  const { subject, args } = assertion;
  const expected = args[0]?.inlined;
  if (expected === undefined || expected === 'true' || !subject?.inlined.endsWith(expected)) return assertion;
  const { shape, scope } = subject.resolved;
  const given = shape?.is === 'operation' && (shape.operator === '??' || shape.operator === '||') && shape.left;
  return given ? { ...assertion, subject: scope.value(given), alternatives: 1 } : assertion;
}

function describe(assertion: RawAssertion): ClaimFacts {
  const { matcher, subject, part = '', args, label, incidental, alternatives } = assertion;
  const { name, claim, negated = false, implies, ofSize, stricter } = matcher;
  const value = subject && (claim === 'throws' ? thunkBody(subject) : subject);
  const given = implies ?? (matcher.variadic ? args : args.slice(0, 1)).map((arg) => arg.inlined).join();
  const isOfType = claim === 'throws' || claim === 'kind';
  const expected = isOfType && given.endsWith('.class') ? (given.split('.').at(-2) ?? '') : given;
  return {
    subject: (value?.inlined ?? '') + part,
    written: (value?.written ?? '') + part,
    claim,
    negated,
    expected,
    ofSize,
    matcher: label,
    name,
    stricter,
    ...traitsOf(assertion, expected),
    incidental,
    alternatives,
    slack: slackOf(assertion),
    supertypes: isOfType ? args[0]?.scope.file.syntax.supertypes(expected) : undefined,
    vacuous: undefined,
  };
}

function slackOf({ matcher: { claim, inclusive }, args, slack }: RawAssertion): number | undefined {
  if (claim === 'above' || claim === 'below') return inclusive ? 1 : 0;
  return claim === 'close' ? (slack ?? numberIn(args[1])) : slack;
}

/** The number in `0.01`, `1e-6f` or `within(0.01)`. */
function numberIn(value: Value | undefined): number | undefined {
  const digits = /^(?:[\w.]+\()?(\d*\.?\d+(?:e-?\d+)?)[dfl]?\)?$/i.exec(value?.inlined.replaceAll('_', '') ?? '')?.[1];
  return digits ? Number(digits) : undefined;
}

/** What `() => f(x)` runs. */
export function thunkBody(value: Value): Value {
  const { shape, scope } = value.resolved;
  if (shape?.is === 'function' && shape.body) return thunkBody(scope.value(shape.body));
  if (shape?.is === 'statement') return scope.value(shape.inner);
  const assigned = shape?.is === 'variables' && shape.variables[0]?.value;
  if (assigned) return scope.value(assigned);
  if (shape?.is === 'exit' && shape.value) return scope.value(shape.value);
  const last = shape?.is === 'block' && shape.statements.at(-1);
  return last ? thunkBody(scope.value(last)) : value;
}

const mayBeSize = (subject: string) => subject.includes('len') || subject.includes('size') || subject.includes('Count');

/** Gives one form to claims that can be made in several. */
function simplify(it: ClaimFacts): void {
  if (it.claim === 'equal' && it.subject.startsWith('typeof ')) {
    restate(it, { claim: 'kind', subject: it.subject.slice(7), written: it.written.replace('typeof ', '') });
  }
  if (it.claim === 'close' && it.slack === 0) it.claim = 'equal';
  if (it.claim === 'equal' && it.negated && (it.expected === 'true' || it.expected === 'false')) {
    restate(it, { claim: 'truthy', negated: it.expected === 'true', expected: '' });
  }
  if (!it.ofSize && it.claim !== 'helper' && it.claim !== 'throws') restateAsSize(it);
  if (it.negated) removeNegation(it);
}

const restate = (it: ClaimFacts, change: Partial<ClaimFacts>) => Object.assign(it, change);

function restateAsSize(it: ClaimFacts): void {
  if (mayBeSize(it.subject) && SIZE.test(it.subject)) {
    restate(it, { ofSize: true, subject: it.subject.replace(SIZE, '$1'), written: it.written.replace(SIZE, '$1') });
    if (it.claim === 'truthy') restate(it, { claim: 'above', expected: '0', slack: 0 });
  } else if (it.claim === 'equal' && EMPTY.test(it.expected)) restate(it, { ofSize: true, expected: '0' });
}

function removeNegation(it: ClaimFacts): void {
  const isOnEmptiness = it.ofSize && it.expected === '0';
  const slack = it.slack ? 0 : 1;
  if (isOnEmptiness && it.claim === 'equal') restate(it, { claim: 'above', negated: false, slack: 0 });
  else if (isOnEmptiness && it.claim === 'above' && !it.slack) restate(it, { claim: 'equal', negated: false });
  else if (it.claim === 'above') restate(it, { claim: 'below', negated: false, slack });
  else if (it.claim === 'below') restate(it, { claim: 'above', negated: false, slack });
}

/** Marks a claim that cannot fail, and makes a `fail` of one that cannot hold, such as `assert(false)`. */
function markConstant(claimed: ClaimFacts, { matcher, subject, part, vacuous, args: [expected] }: RawAssertion): void {
  if (vacuous) claimed.vacuous = 'in effect';
  if (matcher === NO_MATCHER) claimed.vacuous = 'plainly';
  if (!subject || part || claimed.alternatives || claimed.vacuous || claimed.claim === 'helper') return;
  const holds = outcome(claimed, subject);
  const isThroughName = () => !claimed.ofSize && constantTruth(subject, 'written') === undefined;
  if (holds === false && isLiteral(subject.written)) claimed.claim = 'fail';
  else if (holds) claimed.vacuous = isThroughName() ? 'in effect' : 'plainly';
  else if (expected && COMPARISON.test(matcher.claim) && !claimed.negated && !matcher.ofSize) {
    claimed.vacuous = selfComparison(subject, expected);
  }
}

function selfComparison(subject: Value, expected: Value): ClaimFacts['vacuous'] {
  if (subject.inlined !== expected.inlined) return undefined;
  const [first, second] = [subject.resolved.node, expected.resolved.node];
  const { syntax, source } = subject.scope.file;
  // A call may give another value each time, and an object may define what equals it.
  if (first === second || subject.written === expected.written) {
    return subject.written.includes('(') || syntax.customEquality ? 'in effect' : 'plainly';
  }
  // What a name is set to further down says nothing of it here.
  if (Math.max(first.start, second.start) > Math.max(subject.node.end, expected.node.end)) return undefined;
  // A value that was kept from before some action is a real expectation.
  const from = Math.min(first.end, second.end);
  const isDataAtHand = second === expected.bare.node && subject.node.start > from && !subject.inlined.includes('(');
  const between = source.folded.slice(from, isDataAtHand ? subject.node.start : Math.max(first.start, second.start));
  return subject.resolved.written === expected.resolved.written && between.split('(').length <= 2
    ? 'in effect'
    : undefined;
}

/** Whether the claim holds, where that does not depend on the code under test. */
function outcome(claimed: ClaimFacts, subject: Value): boolean | undefined {
  const { claim, negated, expected, ofSize, slack } = claimed;
  if (ofSize && claim === 'above') return (slack ? Number(expected) <= 0 : Number(expected) < 0) || undefined;
  const truth = claim === 'truthy' || expected === 'true' ? constantTruth(subject) : undefined;
  if (negated && isAbsent(expected) && isFunction(subject)) return true;
  if (claim === 'truthy') return truth === undefined ? undefined : truth !== negated;
  return isLiteral(claimed.subject) ? literalOutcome(claimed) : (truth && claim === 'equal' && !negated) || undefined;
}

const isAbsent = (expected: string) => expected === 'null' || expected === 'undefined';
const isFunction = ({ bare }: Value) => bare.shape?.is === 'function';

function literalOutcome({ claim, negated, expected, ofSize, subject }: ClaimFacts): boolean | undefined {
  if (ofSize || !isLiteral(expected)) return undefined;
  if (claim === 'equal') return (subject === expected) !== negated;
  if (claim === 'above') return Number(subject) > Number(expected) || undefined;
  return (claim === 'below' && Number(subject) < Number(expected)) || undefined;
}
