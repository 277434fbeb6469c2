import type { Assertion } from '../../core/facts/tests.ts';
import { isLiteral, oneOf } from '../../core/words.ts';
import type { Statement } from './dialect.ts';
import { matcherNamed, NO_MATCHER } from './matchers.ts';
import { constantTruth, unpack } from './predicates.ts';
import type { Value } from './scope.ts';

export type Claimed = Omit<Assertion, 'line' | 'text' | 'guards' | 'call'>;

const SIZE = /(?:\.mock\.calls)?\.(?:length|size|callCount)(?:\(\))?$|^len\((.*)\)$/;
const WILDCARD = /\bexpect\.(?:any|anything|\w+Containing|stringMatching)\(|\b(?:any[A-Z]?\w*|notNull|isA)\(|\bANY\b/g;
const COMPARISON = oneOf('equal close part');
const EMPTY = oneOf('[] {} ""');

/** Says in the words of the fact model what a library's assertion claims. */
export function claimsOf(statement: Statement): Claimed[] {
  return unpack(statement).map((each) => {
    const ordered = withoutFallback(subjectFirst(each));
    const claimed = describe(ordered);
    simplify(claimed);
    markConstant(claimed, ordered);
    return claimed;
  });
}

/** People mix up the order of `assertEquals`, and `[200, 500]` containing a status is a claim about the status. */
function subjectFirst(statement: Statement): Statement {
  const { matcher, subject, args } = statement;
  const [expected, ...rest] = args;
  if (!COMPARISON.test(matcher.claim) || matcher.ofSize || matcher.implies || !subject || !expected) return statement;
  const isGiven =
    matcher.claim === 'part'
      ? subject.written.startsWith('[') && subject.bare.shape?.is === 'list' && !matcher.negated
      : isLiteral(subject.written) || (isNamedExpected(subject) && !isNamedExpected(expected));
  if (!isGiven || isLiteral(expected.inlined)) return statement;
  const turned = matcher.claim === 'part' ? matcherNamed('oneOf') : matcher;
  return { ...statement, matcher: turned, subject: expected, args: [subject, ...rest] };
}

function isNamedExpected({ written }: Value): boolean {
  const name = written.slice(written.lastIndexOf('.') + 1);
  return !written.includes('(') && (name.startsWith('want') || name.startsWith('expected'));
}

/** `price ?? 350` is 350 also when there is no price. */
function withoutFallback(statement: Statement): Statement {
  const { subject, args } = statement;
  const shape = args[0] && subject?.inlined.endsWith(args[0].inlined) ? subject.resolved.shape : undefined;
  if (
    !subject ||
    shape?.is !== 'operation' ||
    !shape.left ||
    (shape.operator !== '??' && shape.operator !== '||') ||
    args[0]?.inlined === 'true'
  )
    return statement;
  return { ...statement, subject: subject.resolved.scope.value(shape.left), alternatives: 1 };
}

function describe({ matcher, subject, part = '', args, label, slack, incidental, alternatives }: Statement): Claimed {
  const { name, claim, negated = false, implies, ofSize, stricter } = matcher;
  const value = subject && (claim === 'throws' ? thunkBody(subject) : subject);
  const expected = implies ?? (matcher.variadic ? args : args.slice(0, 1)).map((arg) => arg.inlined).join();
  const claimed: Claimed = {
    subject: (value?.inlined ?? '') + part,
    written: (value?.written ?? '') + part,
    claim,
    negated,
    expected,
    ofSize,
    matcher: label,
    name,
    stricter,
    wildcards: expected.includes('(') || expected.includes('ANY') ? expected.match(WILDCARD)?.length : undefined,
    incidental,
    alternatives,
    slack,
    vacuous: undefined,
  };
  if (claim === 'close') claimed.slack = slack ?? numberIn(args[1]);
  if (claim === 'above' || claim === 'below') claimed.slack = matcher.inclusive ? 1 : 0;
  if (claim === 'throws' || claim === 'kind') {
    claimed.expected = expected.endsWith('.class') ? (expected.split('.').at(-2) ?? '') : expected;
    claimed.supertypes = args[0]?.scope.file.dialect.supertypes(claimed.expected);
  }
  return claimed;
}

/** The number in `0.01`, `1e-6f` or `within(0.01)`. */
function numberIn(value: Value | undefined): number | undefined {
  const digits = /^(?:[\w.]+\()?(\d*\.?\d+(?:e-?\d+)?)[dfl]?\)?$/i.exec(value?.inlined.replaceAll('_', '') ?? '')?.[1];
  return digits ? Number(digits) : undefined;
}

/** What `() => f(x)` runs. */
function thunkBody(value: Value): Value {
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
function simplify(it: Claimed): void {
  const restate = (change: Partial<Claimed>) => Object.assign(it, change);
  if (it.claim === 'equal' && it.subject.startsWith('typeof ')) {
    restate({ claim: 'kind', subject: it.subject.slice(7), written: it.written.replace('typeof ', '') });
  }
  if (it.claim === 'close' && it.slack === 0) it.claim = 'equal';
  if (it.claim === 'equal' && it.negated && (it.expected === 'true' || it.expected === 'false')) {
    restate({ claim: 'truthy', negated: it.expected === 'true', expected: '' });
  }
  if (!it.ofSize && it.claim !== 'helper' && it.claim !== 'throws' && mayBeSize(it.subject) && SIZE.test(it.subject)) {
    restate({ ofSize: true, subject: it.subject.replace(SIZE, '$1'), written: it.written.replace(SIZE, '$1') });
    if (it.claim === 'truthy') restate({ claim: 'above', expected: '0', slack: 0 });
  }
  if (it.claim === 'equal' && !it.ofSize && EMPTY.test(it.expected)) restate({ ofSize: true, expected: '0' });
  if (!it.negated) return;
  if (it.ofSize && it.expected === '0' && (it.claim === 'equal' || (it.claim === 'above' && !it.slack))) {
    restate({ claim: it.claim === 'equal' ? 'above' : 'equal', negated: false, slack: 0 });
  } else if (it.claim === 'above' || it.claim === 'below') {
    restate({ claim: it.claim === 'above' ? 'below' : 'above', negated: false, slack: it.slack ? 0 : 1 });
  }
}

/** Marks a claim that cannot fail, and makes a `fail` of one that cannot hold, such as `assert(false)`. */
function markConstant(claimed: Claimed, { matcher, subject, part, vacuous, args: [expected] }: Statement): void {
  if (vacuous) claimed.vacuous = 'in effect';
  if (matcher === NO_MATCHER) claimed.vacuous = 'plainly';
  if (!subject || part || claimed.alternatives || claimed.vacuous || claimed.claim === 'helper') return;
  const holds = outcome(claimed, subject);
  const isThroughName = () => isLiteral(subject.inlined) && !isLiteral(subject.written);
  if (holds === false && isLiteral(subject.written)) claimed.claim = 'fail';
  else if (holds) claimed.vacuous = isThroughName() ? 'in effect' : 'plainly';
  else if (expected && COMPARISON.test(matcher.claim) && !claimed.negated && !matcher.ofSize) {
    claimed.vacuous = selfComparison(subject, expected);
  }
}

function selfComparison(subject: Value, expected: Value): Claimed['vacuous'] {
  if (subject.inlined !== expected.inlined) return undefined;
  const [first, second] = [subject.resolved.node, expected.resolved.node];
  const { dialect, source } = subject.scope.file;
  // A call may give another value each time, and an object may define what equals it.
  if (first === second || subject.written === expected.written) {
    return subject.written.includes('(') || dialect.customEquality ? 'in effect' : 'plainly';
  }
  // A value that was kept from before some action is a real expectation.
  const from = Math.min(first.end, second.end);
  const isDataAtHand = second === expected.bare.node && subject.node.start > from && !subject.inlined.includes('(');
  const between = source.folded.slice(from, isDataAtHand ? subject.node.start : Math.max(first.start, second.start));
  return subject.resolved.written === expected.resolved.written && between.split('(').length <= 2
    ? 'in effect'
    : undefined;
}

/** Whether the claim holds, where that does not depend on the code under test. */
function outcome({ claim, negated, expected, ofSize, slack, subject: text }: Claimed, subject: Value) {
  if (ofSize && claim === 'above') return (slack ? Number(expected) <= 0 : Number(expected) < 0) || undefined;
  const truth = claim === 'truthy' || expected === 'true' ? constantTruth(subject) : undefined;
  if (claim === 'truthy') return truth === undefined ? undefined : truth !== negated;
  if (!isLiteral(text)) return (truth && claim === 'equal' && !negated) || undefined;
  if (ofSize || !isLiteral(expected)) return undefined;
  if (claim === 'equal') return (text === expected) !== negated;
  if (claim === 'above') return Number(text) > Number(expected) || undefined;
  return (claim === 'below' && Number(text) < Number(expected)) || undefined;
}
