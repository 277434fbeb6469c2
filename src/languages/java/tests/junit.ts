import { oneOf } from '../../../core/words.ts';
import { matcherNamed } from '../../reader/matchers.ts';
import type { Scope, TestFile, Value } from '../../reader/scope.ts';
import type { Link } from '../../reader/shapes.ts';
import { excerpt, labelOf } from '../../reader/spelling.ts';
import type { Meaning, RawAssertion } from '../../reader/test-language.ts';

const STANDARD = oneOf('equal throws kind');
const WRAPPING = oneOf('is not allOf hasSize');

/** JUnit's `assertEquals(expected, actual)`, and TestNG's `assertEquals(actual, expected)`. */
export function junit(call: Link, given: Value[], { file }: Scope): Meaning | undefined {
  const named = matcherNamed(call.name);
  // Other names are a project's own, with its own order of arguments.
  if (!STANDARD.test(named.claim) || given.length === 0) return undefined;
  const isUnary = named.implies !== undefined || call.name === 'assertDoesNotThrow';
  const [first, second, third] = startsWithMessage(given, isUnary, file) ? given.slice(1) : given;
  if (isUnary || !second)
    return { assertions: [{ matcher: named, subject: first, args: [], label: labelOf(call.name, call.args) }] };

  const isEquality = named.claim === 'equal';
  const [subject, expected] = isEquality && isTestNG(file) ? [first, second] : [second, first];
  const delta = isEquality && isDelta(third) ? third : undefined;
  const args = [expected, delta].filter((value) => value !== undefined);
  const label = labelOf(call.name, call.args, subject?.node);
  return { assertions: [{ matcher: delta ? { ...named, claim: 'close' } : named, subject, args, label }] };
}

function isTestNG({ mentions }: TestFile): boolean {
  return mentions('org.testng.Assert') && !mentions('AssertJUnit');
}

/** Up to JUnit 4 the message comes first. A file whose base class has the imports shows it only by its arguments. */
function startsWithMessage(args: Value[], isUnary: boolean, file: TestFile): boolean {
  const { mentions } = file;
  if (args.length <= (isUnary ? 1 : 2) || mentions('jupiter.api.Assertions') || isTestNG(file)) return false;
  const isText = (value: Value | undefined) => Boolean(value?.inlined.includes('"'));
  const endsWithMessage = () => args.at(-1)?.inlined.startsWith('"') && !isText(args[0]);
  if (!mentions('org.junit.Assert') && (mentions('jupiter') || endsWithMessage())) return false;
  // Three numbers are a comparison with a tolerance.
  return args.length !== 3 || isText(args[0]) || !isDelta(args[2]);
}

function isDelta(value: Value | undefined): boolean {
  return value !== undefined && /^[\d.]|^[\w.]*(?:delta|eps|tolerance|precision)\w*$/i.test(value.inlined);
}

/** Hamcrest's `assertThat(reason, actual, is(not(equalTo(expected))))`. */
export function hamcrest(args: Value[]): RawAssertion[] {
  const [subject, outermost] = args.slice(-2) as [Value, Value];
  const label = excerpt(outermost.node.text);

  const read = (value: Value, negated: boolean, ofSize: boolean): RawAssertion[] => {
    const { shape, scope } = value.resolved;
    const { name = '', args = [] } = (shape?.is === 'chain' && shape.links.at(-1)) || {};
    const inner = args.map((arg) => scope.value(arg));
    if (WRAPPING.test(name))
      return inner.flatMap((each) => read(each, negated !== (name === 'not'), ofSize || name === 'hasSize'));
    // Here `contains` means exactly these, in this order.
    const named = matcherNamed(name === 'contains' ? 'containsExactly' : name, negated);
    const isPlainValue = value !== outermost && named.claim === 'other';
    const matcher = isPlainValue ? matcherNamed('equal', negated) : named;
    return [
      { matcher: ofSize ? { ...matcher, ofSize } : matcher, subject, args: isPlainValue ? [value] : inner, label },
    ];
  };
  return read(outermost, false, false);
}
