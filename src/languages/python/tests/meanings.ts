import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf } from '../../../core/words.ts';
import type { Chain, Link, Meaning, Statement } from '../../reader/dialect.ts';
import { matcherNamed } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import { excerpt, labelOf } from '../../reader/spelling.ts';
import { type Arguments, argumentsOf } from './arguments.ts';
import { oneOfList, readAssert } from './asserts.ts';
import { mocksOf, switchesOf } from './marks.ts';

const SKIPPING = oneOf('skip xfail');
const PATCHING = oneOf('patch object setattr');
const EXPECTING = oneOf('raises warns assertRaises assertRaisesRegex assertWarns assertWarnsRegex');

/** Names that the shared vocabulary knows under another. */
const ALIASES: Readonly<Record<string, string>> = {
  assertTrue: 'ok',
  assertFalse: 'falsy',
  assertIs: 'same',
  assertIsNot: 'notSame',
  assertIn: 'contain',
  assertNotIn: 'notContain',
  assertCountEqual: 'containsExactlyInAnyOrder',
  assertRegexpMatches: 'regex',
  assert_allclose: 'closeTo',
  assert_array_equal: 'equal',
  assert_frame_equal: 'equal',
  assert_series_equal: 'equal',
  assert_any_call: 'calledWithMatch',
  assert_has_calls: 'calledWithMatch',
};

export function meaning({ root, links }: Chain, scope: Scope): Meaning | undefined {
  const call = links.at(-1);
  if (!call?.args) return undefined;
  const { name, node } = call;
  const owner = links.at(-2);
  const args = argumentsOf(call.args, scope);
  const [first] = args.positional;
  const isBare = !root && !owner;
  if (name === 'assert' && first) return { statements: readAssert(first) };
  if (name === 'pytestmark' && first) return { switches: switchesOf(first).map((each) => ({ ...each, node })) };
  if (name === '__test__') return first?.inlined === 'false' ? { switches: [{ effect: 'skip', node }] } : undefined;
  if ((isBare || owner?.name === 'self') && scope.callee(name, call.args.length)) return undefined;

  const isOfPytest = owner?.name === 'pytest' || (isBare && isImportedFromPytest(name, scope));
  if (name === 'fail' && (isOfPytest || owner?.name === 'self')) return { fails: true };
  if (name === 'skipTest' || (isOfPytest && SKIPPING.test(name))) return { switches: [{ effect: 'skip', node }] };
  if (name === 'importorskip') return { switches: [{ effect: 'skip', node, if: `!import(${first?.inlined})` }] };
  if (PATCHING.test(name)) return { switches: mocksOf(scope.value(node)) };
  if (EXPECTING.test(name)) return { statements: expectation(call, args, scope) };
  if (!name.startsWith('assert')) return undefined;
  const mock = name.includes('call') || name.includes('await') ? (owner?.node ?? root) : undefined;
  return mock ? mockAssertion(call, scope.value(mock)) : namedAssertion(call, args);
}

function isImportedFromPytest(name: string, { file: { source } }: Scope): boolean {
  return (name === 'fail' || SKIPPING.test(name)) && source.text.includes('from pytest import');
}

/** `with pytest.raises(Error, match="…"):` and `self.assertRaises(Error, function)`. */
function expectation({ name, node }: Link, { positional, named }: Arguments, scope: Scope): Statement[] {
  const [type, ...rest] = positional;
  // `pytest.warns(None)` only records.
  if (type?.written === 'null') return [];
  const message = name.endsWith('Regex') ? rest.shift() : named('match');
  const last = blockUnder(node)?.children.at(-1);
  const action = last?.type === 'expression_statement' ? last.children[0] : last;
  const subject = action ? scope.value(action) : rest[0];
  const label = excerpt(node.text);
  const thrown: Statement = { matcher: matcherNamed('throws'), subject, args: type ? [type] : [], label };
  if (!message) return [thrown];
  return [thrown, { matcher: matcherNamed('match'), subject, part: '.message', args: [message], label }];
}

function blockUnder({ parent }: SyntaxNode): SyntaxNode | undefined {
  if (!parent || parent.type === 'with_statement') return parent?.field('body');
  return parent.type.startsWith('with_') || parent.type === 'as_pattern' ? blockUnder(parent) : undefined;
}

/** unittest's `assertEqual(a, b)`, and the functions of numpy and pandas that are like it. */
function namedAssertion({ name, node }: Link, { positional, named }: Arguments): Meaning | undefined {
  const matcher = matcherNamed(ALIASES[name] ?? name);
  if (matcher.claim === 'other' || positional.length === 0) return undefined;
  const isUnary = matcher.claim === 'truthy' || matcher.implies !== undefined;
  const pair = positional.slice(0, isUnary ? 1 : 2);
  const [subject, ...args] = name.endsWith('In') ? pair.reverse() : pair;
  const statement: Statement = { matcher, subject, args, label: excerpt(node.text.slice(node.text.indexOf(name))) };
  if (matcher.claim === 'close') {
    const distance = named('delta') ?? named('atol') ?? named('rtol');
    const places = named('places') ?? named('decimal') ?? positional[2];
    statement.slack = (distance ? Number(distance.inlined) : 10 ** -Number(places?.inlined ?? 7) / 2) || undefined;
  }
  const choice = name === 'assertIn' && subject && args[0] && oneOfList(args[0], subject, statement.label);
  return { statements: [choice || statement] };
}

/** `mock.assert_called_once_with(1)`. */
function mockAssertion({ name, args = [] }: Link, subject: Value): Meaning | undefined {
  const matcher = matcherNamed(ALIASES[name] ?? name.replace('awaited', 'called'));
  if (matcher.claim === 'other') return undefined;
  const label = labelOf(name, args);
  return { statements: [{ matcher, subject, args: args.map((arg) => subject.scope.value(arg)), label }] };
}
