import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf } from '../../../core/words.ts';
import { matcherNamed, NO_MATCHER } from '../../reader/matchers.ts';
import { replacement } from '../../reader/origins.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Chain, Link } from '../../reader/shapes.ts';
import { excerpt, labelOf } from '../../reader/spelling.ts';
import type { Meaning, RawAssertion, RawModifier } from '../../reader/test-language.ts';
import { type Arguments, argumentsOf, callOf } from './arguments.ts';
import { isMockInvention, oneOfList, readAssert } from './asserts.ts';
import { mocksOf, modifiersOf } from './marks.ts';

const SKIPPING = oneOf('skip xfail');
const MARKING = oneOf('pytestmark applymarker add_marker');
const BACKGROUND = oneOf('create_task ensure_future submit');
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
  const [owner, call] = [links.at(-2), links.at(-1)];
  if (!call?.args) return undefined;
  const { name } = call;
  const args = argumentsOf(call.args, scope);
  const [first] = args.positional;
  const receiver = owner?.name ?? root?.type ?? '';
  const builtIn = first && syntaxMeaning(call, first);
  if (builtIn) return builtIn;
  if ((receiver === '' || receiver === 'self') && scope.callee(name, call.args.length)) return undefined;

  const isOfPytest = receiver === 'pytest' || (receiver === '' && scope.file.mentions('from pytest import'));
  if (name === 'fail' && (isOfPytest || receiver === 'self')) return { fails: true };
  if (EXPECTING.test(name)) return expectation(call, args, scope);
  if (name.startsWith('assert')) return assertingCall(call, args, owner?.node ?? root, scope);
  return otherCall(call, args, isOfPytest, scope);
}

/** For the statements that the shapes present as calls. */
function syntaxMeaning({ name, node, args }: Link, first: Value): Meaning | undefined {
  if (name === 'assert') return { assertions: readAssert(first) };
  if (name === 'generator') return { assertions: [], isLazy: true };
  if (name === 'no check') return noCheck(first);
  if (name !== '=') return undefined;
  const module = /^sys\.modules\["(?:\w+\.)*(\w+)"\]/.exec(first.written)?.[1];
  if (module) return { assertions: [], modifiers: [{ effect: 'mock', node, target: `${module}.*(` }] };
  return replacement(node, first, args?.[1] && first.scope.value(args[1]));
}

const noCheck = (subject: Value): Meaning => ({
  assertions: [{ matcher: NO_MATCHER, subject, args: [], label: 'no check' }],
});

function otherCall(call: Link, { positional: [first] }: Arguments, isOfPytest: boolean, scope: Scope): Meaning {
  const { name, node } = call;
  const value = scope.value(node);
  if (node.parent?.type === 'expression_statement' && isMockInvention(name, value)) return noCheck(value);
  if (PATCHING.test(name)) return patching(value);
  if (name === 'undo' || name === 'stopall') return { restores: true };
  return {
    modifiers: modifiersIn(call, first, isOfPytest),
    async: BACKGROUND.test(name) || node.text.includes('Thread(target'),
    isLazy: node.text.startsWith('map('),
  };
}

function patching(call: Value): Meaning {
  const modifiers = mocksOf(call);
  const target = modifiers[0]?.target;
  const isOriginal = target && `${callOf(call).positional.at(-1)?.inlined}(`.endsWith(target);
  return isOriginal ? { restores: target } : { modifiers };
}

function assertingCall(call: Link, args: Arguments, receiver: SyntaxNode | undefined, scope: Scope) {
  const mock = (call.name.includes('call') || call.name.includes('await')) && receiver;
  return mock ? mockAssertion(call, scope.value(mock)) : namedAssertion(call, args);
}

function modifiersIn({ name, node }: Link, first: Value | undefined, isOfPytest: boolean): RawModifier[] {
  if (MARKING.test(name) && first) return modifiersOf(first).map((each) => ({ ...each, node }));
  if (name === '__test__' && first?.inlined === 'false') return [{ effect: 'skip', node }];
  if (name === 'skipTest' || (isOfPytest && SKIPPING.test(name))) return [{ effect: 'skip', node }];
  return name === 'importorskip' ? [{ effect: 'skip', node, if: `!import(${first?.inlined})` }] : [];
}

/** `with pytest.raises(Error, match="…"):` and `self.assertRaises(Error, function)`. */
function expectation({ name, node }: Link, { positional, named }: Arguments, scope: Scope): Meaning {
  const [type, ...rest] = positional;
  // `pytest.warns(None)` only records.
  if (type?.written === 'null') return { assertions: [] };
  const message = name.endsWith('Regex') ? rest.shift() : named('match');
  const block = blockUnder(node);
  if (!block && !rest[0] && node.parent?.type === 'expression_statement') return noCheck(scope.value(node));
  const last = block?.children.findLast(({ text }) => !/^(?:self\.)?assert/.test(text)) ?? block?.children.at(-1);
  const action = last && evaluatedFirst(last);
  const subject = action ? scope.value(action) : rest[0];
  const label = excerpt(node.text);
  const thrown: RawAssertion = { matcher: matcherNamed('throws'), subject, args: type ? [type] : [], label };
  const said = message ? [{ matcher: matcherNamed('match'), subject, part: '.message', args: [message], label }] : [];
  return { assertions: [thrown, ...said], mustThrow: name.includes('aises') ? block : undefined };
}

/** An `assert` that has to raise is only there to evaluate its subject. */
function evaluatedFirst(node: SyntaxNode): SyntaxNode {
  const isInAssert = node.type === 'comparison_operator' && node.parent?.type === 'assert_statement';
  const [first] =
    node.type === 'expression_statement' || node.type === 'assert_statement' || isInAssert ? node.children : [];
  return first ? evaluatedFirst(first) : node;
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
  const assertion: RawAssertion = { matcher, subject, args, label: excerpt(node.text.slice(node.text.indexOf(name))) };
  if (matcher.claim === 'close') {
    const distance = named('delta') ?? named('atol') ?? named('rtol');
    const places = named('places') ?? named('decimal') ?? positional[2];
    assertion.slack = (distance ? Number(distance.inlined) : 10 ** -Number(places?.inlined ?? 7) / 2) || undefined;
  }
  const choice = name === 'assertIn' && subject && args[0] && oneOfList(args[0], subject, assertion.label);
  return { assertions: [choice || assertion] };
}

/** `mock.assert_called_once_with(1)`. */
function mockAssertion({ name, args = [] }: Link, subject: Value): Meaning | undefined {
  const matcher = matcherNamed(ALIASES[name] ?? name.replace('awaited', 'called'));
  if (matcher.claim === 'other') return undefined;
  const label = labelOf(name, args);
  return { assertions: [{ matcher, subject, args: args.map((arg) => subject.scope.value(arg)), label }] };
}
