import { isLiteral, oneOf } from '../../core/words.ts';
import type { Chain, Statement } from './dialect.ts';
import { type Matcher, matcherNamed } from './matchers.ts';
import type { Value } from './scope.ts';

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
const FALSY = oneOf('false null undefined 0 ""');
const METHOD =
  oneOf(`equals equal Equal isEqual deepEqual DeepEqual isDeepStrictEqual includes contains Contains containsKey
  containsValue startsWith startswith endsWith endswith matches isEmpty isPresent`);

/** Restates `assert(a === b)` as `equal(a, b)`, and so on, so that it compares with any other way to say the same. */
export function unpack(statement: Statement): Statement[] {
  const holds = truthClaimed(statement);
  const subject = holds === undefined ? undefined : statement.subject?.resolved;
  const shape = subject?.shape;
  if (holds === undefined || !subject || !shape || statement.part) return [statement];
  const restate = (matcher: Matcher, value: Value, ...args: Value[]) =>
    unpack({ ...statement, matcher, subject: value, args });
  const truth = (value: Value, wanted: boolean) => restate(matcherNamed('ok', !wanted), value);

  if (shape.is === 'chain') {
    const [coerced] = (shape.links.length === 1 && COERCION.test(shape.links[0]?.name) && shape.links[0]?.args) || [];
    if (coerced) return truth(subject.scope.value(coerced), holds);
    const [name, value, ...args] = (subject.node.text.endsWith(')') && methodCall(shape, subject)) || [];
    return name && value ? restate(matcherNamed(name, !holds), value, ...args) : [statement];
  }
  if (shape.is !== 'operation') return [statement];
  const { operator } = shape;
  const right = subject.scope.value(shape.right);
  if (!shape.left) return operator === '!' ? truth(right, !holds) : [statement];
  const left = subject.scope.value(shape.left);
  if (operator === (holds ? '&&' : '||')) return [...truth(left, holds), ...truth(right, holds)];
  if (operator === (holds ? '||' : '&&'))
    return constantTruth(subject) === undefined ? hedged([...truth(left, holds), ...truth(right, holds)]) : [statement];
  if (operator === 'in') return restate(matcherNamed('contain', !holds), right, left);
  if (operator === 'not in') return restate(matcherNamed('contain', holds), right, left);
  const name = OPERATORS[operator];
  return name ? restate(matcherNamed(name, !holds), left, right) : [statement];
}

/** Any one of these is enough, so together they are one assertion. */
function hedged(statements: Statement[]): Statement[] {
  const alternatives = statements.length - 1;
  return statements.map((each, index) => ({ ...each, alternatives, incidental: each.incidental || index > 0 }));
}

/** Whether the statement says that its subject holds, that it does not, or neither. */
function truthClaimed({ matcher, args }: Statement): boolean | undefined {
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

/** The truth of a condition that does not depend on anything. */
export function constantTruth(value: Value): boolean | undefined {
  const { shape, scope } = value.bare;
  if (shape?.is === 'operation') {
    const [left, right] = [shape.left, shape.right].map((node) => node && constantTruth(scope.value(node)));
    if (shape.operator === '!') return right === undefined ? undefined : !right;
    if (shape.operator !== '||' && shape.operator !== '&&') return undefined;
    const deciding = shape.operator === '||';
    return left === deciding || right === deciding ? deciding : left === right ? left : undefined;
  }
  const text = value.inlined;
  return isLiteral(text) ? !FALSY.test(text) : undefined;
}
