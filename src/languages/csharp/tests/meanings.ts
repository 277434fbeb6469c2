import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf } from '../../../core/words.ts';
import { helperNamed, type Matcher, matcherNamed, NO_MATCHER } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Chain, Link } from '../../reader/shapes.ts';
import { excerpt, labelOf } from '../../reader/spelling.ts';
import type { Meaning, RawAssertion, RawModifier } from '../../reader/test-language.ts';

const ASSERTERS = oneOf('Assert ClassicAssert CollectionAssert StringAssert');
const SKIPS = oneOf('Skip Ignore Inconclusive Pass');
/** Those of xUnit, NUnit and MSTest that take the subject first, though they take an expected value too. */
const SUBJECT_FIRST = oneOf(
  'Greater GreaterOrEqual Less LessOrEqual InRange NotInRange IsInstanceOfType IsNotInstanceOfType',
);
const MOCK_CHECKS = oneOf(
  'Verify VerifyAll VerifyNoOtherCalls Received DidNotReceive MustHaveHappened MustNotHaveHappened',
);

/** Names that the shared vocabulary knows under another. */
const ALIASES = new Map([
  ['Equivalent', 'containsExactlyInAnyOrder'],
  ['EquivalentTo', 'containsExactlyInAnyOrder'],
  ['Contains', 'contain'],
  ['SameAs', 'same'],
  ['AssignableFrom', 'instanceOf'],
  ['AssignableTo', 'instanceOf'],
  ['InstanceOfType', 'instanceOf'],
  ['OfType', 'instanceOf'],
  ['InRange', 'between'],
  ['GreaterOrEqualTo', 'atLeast'],
  ['LessOrEqualTo', 'atMost'],
  ['NullOrWhiteSpace', 'empty'],
  ['MatchRegex', 'match'],
]);

function matcherOf(name: string, negated = false): Matcher {
  const [, not, stem = ''] = /^(?:Should)?(?:Are|Is|Does)?(Not)?(?:Be|Have)?(.*)$/.exec(name) ?? [];
  const isNegated = negated !== Boolean(not);
  if (stem === 'Single' || stem === 'ContainSingle')
    return { ...matcherNamed('length', isNegated), implies: '1', name };
  const known = stem.startsWith('Throw') ? 'throws' : (ALIASES.get(stem) ?? (stem || 'equal'));
  return { ...matcherNamed(known, isNegated), name };
}

export function meaning({ root, links }: Chain, scope: Scope): Meaning | undefined {
  const owner = links.findIndex(({ name }) => ASSERTERS.test(name) || name === 'Assume' || name === 'Skip');
  const [library, call] = [links[owner], links[owner + 1]];
  if (library && !library.args && call?.args) return classic(library.name, call, scope);
  const should = links.findIndex(({ name, args }) => args && name.startsWith('Should'));
  const receiver = links[should - 1]?.node ?? root;
  if (should >= 0 && receiver) return { assertions: fluent(scope.value(receiver), links.slice(should), scope) };
  const check = links.find(({ name, args }, index) => index > 0 && args && MOCK_CHECKS.test(name));
  const whole = links.at(-1)?.node;
  return check && whole && { assertions: [unseen(check.name, whole, scope)] };
}

function unseen(name: string, node: SyntaxNode, scope: Scope): RawAssertion {
  return { matcher: helperNamed(name), subject: scope.value(node), args: [], label: excerpt(node.text) };
}

const valuesOf = ({ args = [] }: Link, scope: Scope) => args.map((arg) => scope.value(arg));
const typesOf = ({ types }: Link, scope: Scope) => types?.children.slice(0, 1).map((type) => scope.value(type)) ?? [];
const labelFor = ({ name, types, args }: Link, subject?: Value) =>
  labelOf(name + (types?.text ?? ''), args, subject?.node);

function classic(library: string, call: Link, scope: Scope): Meaning | undefined {
  const { name } = call;
  const given = valuesOf(call, scope);
  const skip = skipOf(library, call, given[0]);
  if (skip) return { modifiers: [skip] };
  if (name === 'Fail') return { fails: true };
  if (name === 'Multiple' || name === 'EnterMultipleScope') return { assertions: [] };
  if (name === 'That') return { assertions: constraint(given, call) };
  const matcher = matcherOf(name);
  if (matcher.claim === 'other') {
    // What is asserted of each item is read in the callbacks.
    const [subject] = given;
    const implies = name === 'Collection' ? String(given.length - 1) : undefined;
    const sized = { matcher: { ...matcherNamed('length'), implies }, subject, args: [], label: name };
    return { assertions: name === 'All' ? [] : [implies ? sized : unseen(name, call.node, scope)] };
  }
  return { assertions: [compared(matcher, library, call, given, scope)] };
}

function compared(matcher: Matcher, library: string, call: Link, given: Value[], scope: Scope): RawAssertion {
  const { claim, implies } = matcher;
  const [first, second, third] = given;
  const types = claim === 'throws' || claim === 'kind' ? typesOf(call, scope) : [];
  const isUnary = implies !== undefined || types.length > 0 || !second;
  if (isUnary) {
    // xUnit takes the name of a parameter before the code that throws.
    const subject = given.find(({ shape }) => shape?.is === 'function' && claim === 'throws') ?? first;
    return { matcher, subject, args: types, label: labelFor(call) };
  }
  const isMsTest = library === 'StringAssert' && !scope.file.mentions('NUnit');
  const hasPredicate = second.shape?.is === 'function' && claim === 'part';
  const isInOrder =
    SUBJECT_FIRST.test(call.name) || isMsTest || hasPredicate || (library === 'CollectionAssert' && claim === 'part');
  const [subject, expected] = isInOrder ? [first, second] : [second, first];
  const slack = claim === 'equal' ? toleranceOf(third, call.name) : undefined;
  const args = [expected, slack === undefined ? undefined : third].filter((value) => value !== undefined);
  const label = labelFor(call, subject);
  return { matcher: slack === undefined ? matcher : { ...matcher, claim: 'close' }, subject, args, slack, label };
}

/** xUnit takes a whole number for the decimal places that must agree. */
function toleranceOf(value: Value | undefined, name: string): number | undefined {
  const amount = Number.parseFloat(value?.inlined ?? '');
  if (Number.isNaN(amount)) return undefined;
  return name === 'Equal' && /^\d+$/.test(value?.inlined ?? '') ? 10 ** -amount / 2 : amount;
}

function skipOf(library: string, { name, node }: Link, condition: Value | undefined): RawModifier | undefined {
  if (library === 'Assume') return { effect: 'skip', node, if: node.text };
  if (name === 'SkipWhen' || (library === 'Skip' && name === 'If')) return { effect: 'skip', node, if: condition };
  if (name === 'SkipUnless' || library === 'Skip') return { effect: 'skip', node, unless: condition };
  return SKIPS.test(name) ? { effect: 'skip', node } : undefined;
}

/** The links of `Is.Not.Null`, which is no call. */
function partsOf({ shape, node }: Value): Link[] {
  if (shape?.is === 'chain') return shape.links;
  return node.type === 'member_access_expression'
    ? node.text.split('.').map((name) => ({ name: name.trim(), node }))
    : [];
}

/** NUnit's `Assert.That(actual, Is.Not.EqualTo(expected))`. */
function constraint([subject, rule]: Value[], call: Link): RawAssertion[] {
  const [start, ...links] = rule ? partsOf(rule) : [];
  if (!rule || !start) return [{ matcher: matcherNamed('ok'), subject, args: [], label: labelFor(call) }];
  const label = excerpt(rule.node.text);
  const has = (name: string) => links.some((link) => link.name === name);
  if (start.name === 'Throws') {
    const matcher = { ...matcherNamed('throws', has('Nothing')), implies: links[0]?.name.match(/\w+Exception$/)?.[0] };
    return [{ matcher, subject, args: links.flatMap((link) => typesOf(link, rule.scope)), label }];
  }
  const within = links.find(({ name }) => name === 'Within');
  const ofSize = has('Count') || has('Length');
  const assertions = links.flatMap((link, index): RawAssertion | [] => {
    const matcher = matcherOf(link.name, links[index - 1]?.name === 'Not');
    if (matcher.claim === 'other' || /^(?:Not|Count|Length|Within)$/.test(link.name)) return [];
    const args = [link, within ?? []]
      .flat()
      .flatMap((each) => [...valuesOf(each, rule.scope), ...typesOf(each, rule.scope)]);
    const claim = within ? 'close' : matcher.claim;
    return { matcher: { ...matcher, claim, ofSize: matcher.ofSize || ofSize }, subject, args, label };
  });
  return assertions.length > 0 ? assertions : [unseen('That', call.node, rule.scope)];
}

/** FluentAssertions' `actual.Should().Be(expected)`, and Shouldly's `actual.ShouldBe(expected)`. */
function fluent(subject: Value, links: readonly Link[], scope: Scope): RawAssertion[] {
  let part = '';
  const assertions = links.flatMap((link, index): RawAssertion | [] => {
    const { name } = link;
    if (name === 'Should' || name === 'And') return [];
    const goesOn = !link.args || links[index + 1]?.name === 'Should';
    if (goesOn && index > 0) part += `.${name}`;
    if (goesOn && index > 0) return [];
    const matcher = name === 'WithMessage' ? matcherNamed('match') : matcherOf(name);
    const args = [...typesOf(link, scope), ...valuesOf(link, scope)];
    return { matcher, subject, part: name === 'WithMessage' ? '.Message' : part, args, label: labelFor(link) };
  });
  const isDropped = links.at(-1)?.node.parent?.type === 'expression_statement';
  return assertions.length === 0 && isDropped
    ? [{ matcher: NO_MATCHER, subject, args: [], label: 'no matcher' }]
    : assertions;
}
