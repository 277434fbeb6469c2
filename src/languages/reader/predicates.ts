import { isLiteral, oneOf } from '../../core/words.ts';
import { constantTruth } from './constants.ts';
import { matcherNamed } from './matchers.ts';
import type { Value } from './scope.ts';
import type { Chain, ShapeOf } from './shapes.ts';
import type { RawAssertion } from './test-language.ts';

const OPERATORS: Readonly<Record<string, string>> = {
  '==': 'equal',
  '===': 'equal',
  '!=': 'notEqual',
  '!==': 'notEqual',
  '>': 'above',
  '>=': 'atLeast',
  '<': 'below',
  '<=': 'atMost',
  instanceof: 'instanceOf',
};
const COERCION = oneOf('Boolean bool');
const METHOD =
  oneOf(`equals equal Equal isEqual deepEqual DeepEqual isDeepStrictEqual includes contains Contains containsKey
  containsValue startsWith startswith endsWith endswith matches isEmpty isPresent`);

/** Restates `assert(a === b)` as `equal(a, b)`, and so on, so that it compares with any other way to say the same. */
export function unpack(assertion: RawAssertion): RawAssertion[] {
  const holds = truthClaimed(assertion);
  const subject = holds === undefined || assertion.part ? undefined : assertion.subject?.resolved;
  const shape = subject?.shape;
  if (holds === undefined || !subject) return [assertion];
  if (shape?.is === 'chain') return unpackCall(assertion, shape, subject, holds) ?? [assertion];
  return (shape?.is === 'operation' && unpackOperation(assertion, shape, subject, holds)) || [assertion];
}

function restate(assertion: RawAssertion, name: string, holds: boolean, [subject, ...args]: Value[]): RawAssertion[] {
  return unpack({ ...assertion, matcher: matcherNamed(name, !holds), subject, args });
}

function unpackCall(assertion: RawAssertion, chain: Chain, subject: Value, holds: boolean) {
  const [coerced] = (chain.links.length === 1 && COERCION.test(chain.links[0]?.name) && chain.links[0]?.args) || [];
  if (coerced) return restate(assertion, 'ok', holds, [subject.scope.value(coerced)]);
  const [name, ...values] = (subject.node.text.endsWith(')') && methodCall(chain, subject)) || [];
  return name ? restate(assertion, name, holds, values) : undefined;
}

function unpackOperation(assertion: RawAssertion, shape: ShapeOf<'operation'>, subject: Value, holds: boolean) {
  const { operator } = shape;
  const right = subject.scope.value(shape.right);
  if (!shape.left) return operator === '!' ? restate(assertion, 'ok', !holds, [right]) : undefined;
  const left = subject.scope.value(shape.left);
  const each = (operands: Value[]) => operands.flatMap((operand) => restate(assertion, 'ok', holds, [operand]));
  const [all, any] = holds ? ['&&', '||'] : ['||', '&&'];
  if (operator === all) return each([left, right]);
  if (operator === any && constantTruth(subject) === undefined) {
    // An operand that never holds is no other way to pass.
    const open = [left, right].filter((operand) => constantTruth(operand) === undefined);
    return open.length > 1 ? anyOf(each(open)) : each(open);
  }
  if (operator === 'in') return restate(assertion, 'contain', holds, [right, left]);
  if (operator === 'not in') return restate(assertion, 'contain', !holds, [right, left]);
  const name = OPERATORS[operator];
  return name ? restate(assertion, name, holds, [left, right]) : undefined;
}

/** Any one of these is enough, so together they are one assertion. */
export function anyOf(assertions: RawAssertion[]): RawAssertion[] {
  const alternatives = assertions.length - 1;
  return assertions.map((each, index) => ({ ...each, alternatives, incidental: each.incidental || index > 0 }));
}

/** Whether the assertion says that its subject holds, that it does not, or neither. */
function truthClaimed({ matcher, args }: RawAssertion): boolean | undefined {
  if (matcher.claim === 'truthy') return !matcher.negated;
  const expected = matcher.claim === 'equal' && !matcher.ofSize && (matcher.implies ?? args[0]?.inlined);
  return expected === 'true' || expected === 'false' ? (expected === 'true') !== Boolean(matcher.negated) : undefined;
}

function methodCall({ root, links }: Chain, { scope }: Value): [string, ...Value[]] | undefined {
  const last = links.at(-1);
  const receiver = links.at(-2)?.node ?? root;
  if (!last?.args || !receiver) return undefined;
  const args = last.args.map((node) => scope.value(node));
  if (last.name === 'test' && args[0]) return ['match', args[0], scope.value(receiver)];
  if (last.name === 'isArray' && args[0]) return ['array', args[0]];
  if (!METHOD.test(last.name)) return undefined;
  // Only the function itself can be under test.
  if (args.length === 2 && args.every(({ written }) => isLiteral(written))) return undefined;
  // With two arguments the receiver is a library, as in `Objects.equals(a, b)`.
  return args.length === 2 ? [last.name, ...args] : [last.name, scope.value(receiver), ...args];
}

/** The operands of a run of one operator: `a || b || c`. */
export function operands(value: Value, operator: '&&' | '||'): Value[] {
  const { shape, scope } = value.resolved;
  if (shape?.is !== 'operation' || shape.operator !== operator || !shape.left) return [value];
  return [shape.left, shape.right].flatMap((node) =>
    node === value.node ? [] : operands(scope.value(node), operator),
  );
}
