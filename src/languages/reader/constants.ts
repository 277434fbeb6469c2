import type { SyntaxNode } from '../../core/syntax.ts';
import { isLiteral, oneOf, selected } from '../../core/words.ts';
import type { Value } from './scope.ts';

const FALSY = oneOf('false null undefined 0 ""');
const EMPTY_COLLECTION =
  /^(?:0|list\(\)|[\w.]*range\((?:0,)?0\)|new \w*(?:List|Set)<\w*>\(\)|[\w.]*\bempty(?:List|Set)?\(\))$|(?:\.slice\(0,0\)|\[0?:0\])$/;

const ORDERS: Readonly<Record<string, (left: number, right: number) => boolean>> = {
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

/** `written` looks at the code alone, and `inlined` also at what its names stand for. */
type View = 'written' | 'inlined';

/** The truth of a condition that does not depend on anything. */
export function constantTruth(value: Value, view: View = 'inlined', depth = 0): boolean | undefined {
  const target = view === 'inlined' && depth < MAX_DEPTH ? value.resolved : value.bare;
  const { shape, scope } = target;
  if (shape?.is !== 'operation') return truthOfOperand(value, target, view);
  const { operator } = shape;
  const [left, right] = [shape.left && scope.value(shape.left), scope.value(shape.right)];
  const truthOf = (operand: Value | undefined) => operand && constantTruth(operand, view, depth + 1);
  if (operator === '||' || operator === '&&') return junction(operator === '||', truthOf(left), truthOf(right));
  if (left) return comparison(left[view], operator, right[view]);
  const truth = operator === '!' ? truthOf(right) : undefined;
  return truth === undefined ? undefined : !truth;
}

/** `target` is what the value stands for. */
function truthOfOperand(value: Value, { part, node, scope, written }: Value, view: View): boolean | undefined {
  // An option that is written out in a helper's call cannot have changed since.
  const code = part && written.startsWith('{') ? selected(value[view]) : value[view];
  if (isLiteral(code)) return !FALSY.test(code);
  return !part && scope.file.syntax.isAlwaysTrue?.(node, node === value.bare.node) ? true : undefined;
}

/** Bounds a definition that mentions itself, such as `const on = !on`. */
const MAX_DEPTH = 6;

function junction(deciding: boolean, left: boolean | undefined, right: boolean | undefined): boolean | undefined {
  if (left === deciding || right === deciding) return deciding;
  return left === right ? left : undefined;
}

function comparison(left: string, operator: string, right: string): boolean | undefined {
  if (!isLiteral(left) || !isLiteral(right)) return undefined;
  const areNumbers = !Number.isNaN(Number(left) - Number(right));
  const areAlike = areNumbers || left[0] === right[0];
  const areEqual = areNumbers ? Number(left) === Number(right) : left === right;
  if (operator.startsWith('==') || operator.startsWith('!='))
    return areAlike ? areEqual === operator.startsWith('==') : undefined;
  return areNumbers ? ORDERS[operator]?.(Number(left), Number(right)) : undefined;
}

/** Whether a collection is written with no items, and nothing can have put any in. */
export function isAlwaysEmpty(collection: Value): boolean {
  const { shape, node, scope, written } = collection.resolved;
  // Go's slices start empty without being given a value.
  const isZeroValue = node.type === 'identifier' && scope.file.mentions(`var ${written} []`);
  const startsEmpty =
    isZeroValue ||
    (shape?.is === 'list'
      ? shape.items.length === 0
      : EMPTY_COLLECTION.test(written.includes('range(') ? collection.inlined : written));
  if (!startsEmpty || (node === collection.bare.node && !isZeroValue)) return startsEmpty;
  let block: SyntaxNode | undefined = node.parent;
  while (block && scope.file.shapeOf(block)?.is !== 'block') block = block.parent;
  // Once where it is declared, and once here.
  const isDeclaredThere = !isZeroValue || block?.text.includes(`var ${written} []`);
  return block !== undefined && Boolean(isDeclaredThere) && scope.file.occurrences(collection.written, block) === 2;
}
