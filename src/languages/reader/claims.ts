import type { Assertion } from '../../core/facts/tests.ts';
import { isLiteral } from '../../core/words.ts';
import type { Statement } from './dialect.ts';
import { NO_MATCHER } from './matchers.ts';
import { constantTruth, unpack } from './predicates.ts';
import type { Value } from './scope.ts';

export type Claimed = Omit<Assertion, 'line' | 'text' | 'guards' | 'call'>;

const SIZE = /(?:\.mock\.calls)?\.(?:length|size|callCount)(?:\(\))?$|^len\((.*)\)$/;
const WILDCARD = /\bexpect\.(?:any|anything|\w+Containing|stringMatching)\(|\b(?:any[A-Z]?\w*|notNull|isA)\(|\bANY\b/g;
const EMPTY = /^(?:\[\]|""|\{\})$/;

/** Says in the words of the fact model what a library's assertion claims. */
export function claimsOf(statement: Statement): Claimed[] {
  return unpack(statement).map((each) => {
    const ordered = subjectFirst(each);
    const claimed = simplify(describe(ordered));
    return judgeConstants(claimed, ordered);
  });
}

/** People mix up the order of `assertEquals`. */
function subjectFirst(statement: Statement): Statement {
  const { matcher, subject, args } = statement;
  const [expected, ...rest] = args;
  const isComparison = matcher.claim === 'equal' || matcher.claim === 'close';
  if (!isComparison || matcher.ofSize || matcher.implies || !subject || !expected) return statement;
  const swapped = isLiteral(subject.written) && !isLiteral(expected.inlined);
  return swapped ? { ...statement, subject: expected, args: [subject, ...rest] } : statement;
}

function describe({ matcher, subject, part = '', args, label, slack, incidental }: Statement): Claimed {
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
    wildcards: expected.match(WILDCARD)?.length,
    incidental,
  };
  if (claim === 'close') claimed.slack = slack ?? numberIn(args[1]);
  if (claim === 'above' || claim === 'below') claimed.slack = matcher.inclusive ? 1 : 0;
  if (claim === 'throws' || claim === 'kind') {
    claimed.expected = expected.replace(/\.class$/, '');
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
  if (shape?.is === 'exit' && shape.value) return scope.value(shape.value);
  const last = shape?.is === 'block' && shape.statements.at(-1);
  return last ? thunkBody(scope.value(last)) : value;
}

/** Gives one form to claims that can be made in several. */
function simplify(claimed: Claimed): Claimed {
  let { subject, written, claim, negated, expected, ofSize, slack } = claimed;
  if (claim === 'equal' && subject.startsWith('typeof ')) {
    return { ...claimed, subject: subject.slice(7), written: written.replace(/^typeof /, ''), claim: 'kind' };
  }
  if (claim === 'close' && slack === 0) claim = 'equal';
  if (claim === 'equal' && (expected === 'true' || expected === 'false') && negated) claim = 'truthy';
  if (claim === 'truthy' && expected) [negated, expected] = [expected === 'true', ''];
  if (!ofSize && claim !== 'helper' && SIZE.test(subject)) {
    [subject, written, ofSize] = [subject.replace(SIZE, '$1'), written.replace(SIZE, '$1'), true];
    if (claim === 'truthy') [claim, expected, slack] = ['above', '0', 0];
  }
  if (claim === 'equal' && !ofSize && EMPTY.test(expected)) [ofSize, expected] = [true, '0'];
  if (negated && ofSize && expected === '0' && (claim === 'equal' || (claim === 'above' && !slack))) {
    [claim, negated, slack] = [claim === 'equal' ? 'above' : 'equal', false, 0];
  } else if (negated && (claim === 'above' || claim === 'below')) {
    [claim, negated, slack] = [claim === 'above' ? 'below' : 'above', false, slack ? 0 : 1];
  }
  return { ...claimed, subject, written, claim, negated, expected, ofSize, slack };
}

/** Marks a claim that cannot fail, and makes a `fail` of one that cannot hold, such as `assert(false)`. */
function judgeConstants(claimed: Claimed, statement: Statement): Claimed {
  const { matcher, subject, part, args } = statement;
  if (matcher === NO_MATCHER) return { ...claimed, vacuous: 'plainly' };
  if (!subject || part || claimed.claim === 'helper') return claimed;
  const holds = outcome(claimed, subject);
  if (holds === false) return isLiteral(subject.written) ? { ...claimed, claim: 'fail' } : claimed;
  const throughName = isLiteral(subject.inlined) && !isLiteral(subject.written);
  if (holds) return { ...claimed, vacuous: throughName ? 'in effect' : 'plainly' };

  const [expected] = args;
  if (!expected || claimed.negated || !['equal', 'close', 'part'].includes(matcher.claim)) return claimed;
  const isSame = subject.written === expected.written || subject.resolved.node === expected.resolved.node;
  if (matcher.ofSize || subject.inlined !== expected.inlined || claimed.wildcards) return claimed;
  // A call may give another value each time, and an object may define what equals it.
  const isInert = isSame && !subject.written.includes('(') && !subject.scope.file.dialect.customEquality;
  return { ...claimed, vacuous: isInert ? 'plainly' : 'in effect' };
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
