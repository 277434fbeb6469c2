import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf } from '../../../core/words.ts';
import { meaning as javaMeaning } from '../../java/tests/meanings.ts';
import { helperNamed, matcherNamed } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Chain, Link } from '../../reader/shapes.ts';
import { excerpt, labelOf } from '../../reader/spelling.ts';
import type { Meaning, RawAssertion } from '../../reader/test-language.ts';

const THROWING = /^(?:assertFails(?:With)?|assertThrows|assertFailure|should(?:Not)?Throw\w*)$/;
const MOCK_CHECKS = oneOf('verify coVerify verifyOrder verifySequence verifyAll coVerifyOrder confirmVerified');
/** kotlin.test's own, which take the subject first. */
const MATCHERS = new Map([
  ['assert', 'ok'],
  ['assertContains', 'contain'],
  ['assertIs', 'instanceOf'],
  ['assertIsNot', 'notInstanceOf'],
]);

/** What Kotlin's libraries add to Java's. */
export function meaning(chain: Chain, scope: Scope): Meaning | undefined {
  const { root, links } = chain;
  const index = links.findIndex(({ name, args }) => args && /^should(?:[A-Z]|$)/.test(name));
  const receiver = links[index - 1]?.node ?? root;
  const should = links[index];
  if (should && receiver) return { assertions: [kotest(scope.value(receiver), should, scope)] };
  const extension = assertingExtension(chain, scope);
  if (extension) return { assertions: [extension] };
  const [call] = links;
  if (!call?.args || root || scope.callee(call.name, call.args.length)) return javaMeaning(chain, scope);
  if (call.name === 'assertSoftly' || call.name === 'assertAll') return { assertions: [] };
  // A failure inside it becomes a value.
  if (call.name === 'runCatching') return { swallowsFailures: links.length === 1 };
  const assertion = ownAssertion(call, links.slice(1), scope);
  if (assertion) return { assertions: [assertion] };
  const first = call.name.startsWith('assert') ? asInJUnit(call, scope) : call;
  return javaMeaning({ is: 'chain', links: [first, ...links.slice(1).map(withTypesAsValues)] }, scope);
}

/** A call of kotlin.test as JUnit would have it: its arguments in their order, and without the message that ends them. */
function asInJUnit(call: Link, { file }: Scope): Link {
  const { name, args = [] } = call;
  const isOwn = file.mentions(`kotlin.test.${name}`) || file.mentions('kotlin.test.*');
  // `assertTrue(message) { condition }`
  const block = /^assert(?:True|False)$/.test(name) && args.at(-1)?.type === 'lambda' ? args.at(-1) : undefined;
  if (block) return { ...call, args: block.children.slice(-1) };
  const rank = ({ text }: SyntaxNode) =>
    ['expected =', 'actual =', 'message ='].findIndex((key) => text.startsWith(key));
  const ordered = args.every((arg) => rank(arg) >= 0) ? args.toSorted((a, b) => rank(a) - rank(b)) : args;
  const hasMessage = isOwn && args.length > (/Equals$|Same$/.test(name) ? 2 : 1) && args.at(-1)?.text.includes('"');
  return { ...call, name: name.replace('Content', ''), args: hasMessage ? ordered.slice(0, -1) : ordered };
}

/** `isInstanceOf<Money>()` says what `isInstanceOf(Money::class)` does. */
const withTypesAsValues = (link: Link) =>
  link.args?.length === 0 && link.types ? { ...link, args: link.types.children } : link;

function unseen({ name, node }: Link, scope: Scope): RawAssertion {
  return { matcher: helperNamed(name), subject: scope.value(node), args: [], label: excerpt(node.text) };
}

/** `cart.isPaid()`, where the file defines `fun Cart.isPaid()` with an assertion in it. */
function assertingExtension({ root, links }: Chain, scope: Scope): RawAssertion | undefined {
  const last = links.at(-1);
  if (!last?.args || (!root && links.length === 1)) return undefined;
  const code = scope.callee(last.name, last.args.length)?.node.text ?? '';
  return /^[^(]*\.\w+\(.*\b(?:assert|should[A-Z])/s.test(code) ? unseen(last, scope) : undefined;
}

/** The type in `assertThrows(Type::class) { … }`, or in assertk's `assertFailure { … }.isInstanceOf<Type>()`. */
function thrownBy({ args = [] }: Link, rest: readonly Link[]): SyntaxNode | undefined {
  const given = args.slice(0, -1).find(({ text }) => text.includes('::class'));
  if (given) return given.find('identifier')[0];
  const isTypeCheck = ({ parent }: SyntaxNode) => /(?:InstanceOf|hasClass)$/.test(parent?.children[0]?.text ?? '');
  return rest.at(-1)?.node.find('type_arguments').find(isTypeCheck)?.children[0];
}

const typesOf = ({ types }: Link, scope: Scope) => types?.children.map((type) => scope.value(type)) ?? [];

function ownAssertion(call: Link, rest: readonly Link[], scope: Scope): RawAssertion | undefined {
  const { name, args = [] } = call;
  const given = args.map((arg) => scope.value(arg));
  const types = typesOf(call, scope);
  const typed = name + (call.types?.text ?? '');
  if (THROWING.test(name)) {
    const named = thrownBy(call, rest);
    const expected = types.length === 0 && named ? [scope.value(named)] : types;
    return {
      matcher: matcherNamed('throws', name.includes('Not')),
      subject: given.at(-1),
      args: expected,
      label: typed,
    };
  }
  if (MOCK_CHECKS.test(name) && args.at(-1)?.type === 'lambda') return unseen(call, scope);
  const matcher = MATCHERS.get(name);
  const expected = name === 'assertContains' ? given.slice(1, 2) : types;
  return matcher
    ? { matcher: matcherNamed(matcher), subject: given[0], args: expected, label: labelOf(typed, args) }
    : undefined;
}

/** `actual shouldBe expected`, `actual.shouldBeNull()` and `actual should startWith("a")`. */
function kotest(subject: Value, link: Link, scope: Scope): RawAssertion {
  const label = labelOf(link.name + (link.types?.text ?? ''), link.args);
  const given = link.args?.[0] && scope.value(link.args[0]).bare;
  const inner = given?.shape?.is === 'chain' ? given.shape.links.at(-1) : undefined;
  const valuesOf = (call: Link) => [...typesOf(call, scope), ...(call.args ?? []).map((arg) => scope.value(arg))];
  if (inner && (link.name === 'should' || link.name === 'shouldNot')) {
    return { matcher: matcherNamed(inner.name, link.name === 'shouldNot'), subject, args: valuesOf(inner), label };
  }
  if (inner?.name === 'plusOrMinus') {
    const args = inner.node.children.filter((_, index) => index !== 1).map((arg) => scope.value(arg));
    return { matcher: matcherNamed('closeTo'), subject, args, label };
  }
  const name = link.name.replace('ContainExactly', 'ContainsExactly').replace(/Contain(?=Key|Value|All)/, 'Contains');
  const matcher = /^should(?:Not)?Be$/.test(name)
    ? { ...matcherNamed('equal', name.includes('Not')), name }
    : matcherNamed(name);
  return { matcher, subject, args: valuesOf(link), label };
}
