import { oneOf } from '../../../core/words.ts';
import { matcherNamed, NO_MATCHER } from '../../reader/matchers.ts';
import type { Value } from '../../reader/scope.ts';
import { excerpt } from '../../reader/spelling.ts';
import type { RawAssertion } from '../../reader/test-language.ts';
import { callOf } from './arguments.ts';

const INVENTED = oneOf(`called_once called_with called_once_with not_called has_calls any_call awaited_once awaited_with
  awaited_once_with was_called was_called_with has_been_called has_been_called_with`);

/** What an operator claims of the operand after it, and of the one before it. */
const COMPARISONS: Readonly<Record<string, [string, string]>> = {
  '==': ['equal', 'equal'],
  '<': ['above', 'below'],
  '<=': ['atLeast', 'atMost'],
  '>': ['below', 'above'],
  '>=': ['atMost', 'atLeast'],
};

/** What a bare `assert` says. The shared reader takes ordinary conditions apart; these are Python's own. */
export function readAssert(condition: Value): RawAssertion[] {
  const { node } = condition.bare;
  const label = excerpt(node.text);
  // `assert (a == b, "message")` asserts a tuple.
  const isInert =
    (node.type === 'tuple' && node.children.length > 0) || isMockInvention(callOf(condition).name, condition);
  const matcher = isInert ? NO_MATCHER : matcherNamed('ok');
  const special = approximation(condition, label) ?? choice(condition, label) ?? between(condition, label);
  return [special ?? { matcher, subject: condition, args: [], label }].flat();
}

/** A mock makes up any attribute that it is asked for, and what it makes up is true. */
export function isMockInvention(name: string, { bare: { node } }: Value): boolean {
  return (
    (node.type === 'call' || node.type === 'attribute') &&
    (INVENTED.test(name) || (node.type === 'attribute' && name.startsWith('assert_')))
  );
}

/** `a == pytest.approx(b, rel=0.1)`. */
function approximation({ bare: { shape, scope } }: Value, label: string): RawAssertion | undefined {
  if (shape?.is !== 'operation' || shape.operator !== '==' || !shape.left) return undefined;
  const sides = [scope.value(shape.left), scope.value(shape.right)];
  const approx = sides.find((side) => callOf(side).name === 'approx');
  if (!approx) return undefined;
  const { positional, named } = callOf(approx);
  const [relative, absolute] = [named('rel') ?? positional[1], named('abs')].map((value) =>
    Number(value?.inlined ?? 0),
  );
  const size = Math.abs(Number(positional[0]?.inlined)) || 1;
  const slack = relative === 0 && absolute === 0 ? 1e-6 * size : Math.max(Number(relative) * size, Number(absolute));
  const subject = sides.find((side) => side !== approx);
  return { matcher: matcherNamed('closeTo'), subject, args: positional.slice(0, 1), label, slack: slack || undefined };
}

/** `status in (200, 204)` is about the status, where `item in cart` is about the cart. */
function choice({ bare: { shape, scope } }: Value, label: string): RawAssertion | undefined {
  if (shape?.is !== 'operation' || shape.operator !== 'in' || !shape.left) return undefined;
  return oneOfList(scope.value(shape.left), scope.value(shape.right), label);
}

export function oneOfList(subject: Value, options: Value, label: string): RawAssertion | undefined {
  return options.shape?.is === 'list' ? { matcher: matcherNamed('oneOf'), subject, args: [options], label } : undefined;
}

/** `low < subject <= high`. */
function between({ bare: { node, scope } }: Value, label: string): RawAssertion[] | undefined {
  if (node.type !== 'comparison_operator' || node.children.length !== 3) return undefined;
  const [low, subject, high] = node.children.map((operand) => scope.value(operand));
  const [first, second] = node.fields('operators').map(({ type }) => COMPARISONS[type]);
  if (!low || !high || !first || !second) return undefined;
  return [
    { matcher: matcherNamed(first[0]), subject, args: [low], label },
    { matcher: matcherNamed(second[1]), subject, args: [high], label },
  ];
}
