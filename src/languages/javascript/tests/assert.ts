import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf } from '../../../core/words.ts';
import { helperNamed, type Matcher, matcherNamed } from '../../reader/matchers.ts';
import type { Scope, TestFile, Value } from '../../reader/scope.ts';
import type { Link } from '../../reader/shapes.ts';
import { labelOf } from '../../reader/spelling.ts';
import type { Meaning, RawModifier } from '../../reader/test-language.ts';
import { optionModifiers } from './modifiers.ts';

const STRICTER: Readonly<Record<string, readonly string[]>> = {
  equal: ['strictEqual'],
  deepEqual: ['deepStrictEqual'],
  same: ['strictSame'],
};
const ASYNC = oneOf('rejects assertRejects doesNotReject throwsAsync notThrowsAsync');

/** `assert.equal(actual, expected)`, as node:assert, chai, tap and AVA have it. */
export function classic({ name, args = [], types, node }: Link, scope: Scope): Meaning {
  const named = name === 'not' ? matcherNamed('equal', true) : matcherNamed(name);
  const label = labelOf(name, args, named.claim === 'truthy' ? undefined : args[0]);
  if (named.claim === 'fail') return { fails: true };
  if (named.claim === 'other' || (types && args.length < 2)) {
    return { assertions: [{ matcher: helperNamed(name), subject: scope.value(node), args: [], label }] };
  }
  const { mentions } = scope.file;
  const [subject, ...rest] = args.map((arg) => scope.value(arg));
  // tap takes options after the values, and waits for its own assertions.
  const isOfTap = usesTap(scope.file);
  const modifiers = isOfTap ? optionsIn(rest, named) : [];
  const matcher = { ...named, variadic: false, stricter: stricterThan(name, node, scope.file) };
  // Only chai reads a string after `throws` as the error's message.
  const isMessage =
    named.claim === 'truthy' || (named.claim === 'throws' && rest[0]?.node.type === 'string' && !mentions('chai'));
  const assertion = {
    matcher,
    subject,
    args: isMessage ? [] : rest,
    label,
    incidental: name === 'ifError' || name === 'invariant',
  };
  return { assertions: [assertion], modifiers, async: ASYNC.test(name) && !isOfTap };
}

const usesTap = ({ mentions }: TestFile) => mentions("'tap'") || mentions('"tap"');

/** In strict mode the two names are one function, as tap's `equal` and `strictEqual` are. */
function stricterThan(name: string, call: SyntaxNode, file: TestFile): readonly string[] | undefined {
  if (!STRICTER[name] || ['/strict', '.strict;', 'strict as'].some(file.mentions)) return undefined;
  const isTapEqual = name === 'equal' && usesTap(file) && !call.text.startsWith('assert');
  return isTapEqual ? undefined : STRICTER[name];
}

function optionsIn(args: Value[], { claim }: Matcher): RawModifier[] {
  const afterValues = claim === 'truthy' ? args : args.slice(1);
  return afterValues.filter(({ resolved }) => resolved.node.type === 'object').flatMap(optionModifiers);
}
