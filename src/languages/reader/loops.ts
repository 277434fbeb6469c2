import type { Assertion } from '../../core/facts/tests.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { SIZE } from './claims.ts';
import { constantTruth, isAlwaysEmpty } from './constants.ts';
import { addTable, type Exit, type Frame, guardAt, guarded, itemsOf, walk } from './frame.ts';
import type { Value } from './scope.ts';
import type { ShapeOf } from './shapes.ts';

/** What the test made up itself. */
const GIVEN = /^(?:[[{]|range\(|Array\b|Object\.\w+\(\{)|^[A-Z]\w+\.values\(\)$/;
const FILTER = /\b(?:filter|limit|takeWhile)\(|\.slice\(\d|\[:\d+\]$|\bfor .*\bif\b/;

export function readLoop(node: SyntaxNode, { over, condition, names, body }: ShapeOf<'loop'>, outer: Frame): Exit[] {
  const frame = { ...outer, scope: outer.scope.inner(names) };
  const test = condition && frame.scope.value(condition);
  const shape = test?.bare.shape;
  const bound = shape?.is === 'operation' && shape.operator === '<' ? frame.scope.value(shape.right).inlined : '';
  // No counter starts below zero.
  const neverStarts =
    test &&
    (constantTruth(test) === false || (bound === '0' && /^\w+</.test(test.written) && node.type.startsWith('for')));
  const known = frame.test.assertions.length;
  const start = guarded(frame, neverStarts ? [guardAt(node, 'condition', `while ${condition?.text}`)] : []);
  const exits = readEach(over && outer.scope.value(over), start, (each) => walk(body, each));
  if (SIZE.test(bound)) noteLoop(bound.replace(SIZE, '$1'), frame.test.assertions.slice(known));
  return exits;
}

/** Reads a loop's body through `read`, and takes what it runs over as a table if the body holds any checks. */
export function readEach(over: Value | undefined, frame: Frame, read: (frame: Frame) => Exit[]): Exit[] {
  const { test, reading } = frame;
  const [known, tests] = [test.assertions.length, reading.tests.length];
  const never =
    over && isAlwaysEmpty(over) ? [guardAt(over.node, 'condition', `in a loop over ${over.resolved.node.text}`)] : [];
  const exits = read(guarded(frame, never));
  // A list that starts empty is filled by the test.
  const items = over && itemsOf(over);
  const table = over && items?.length !== 0 ? over : 'hidden';
  const inside = test.assertions.slice(known);
  if (inside.length > 0) addTable(test, table, reading);
  else
    test.exemptions.push(
      ...exits.flatMap(({ from, guard }) => (from === 'loop' && !guard.text.endsWith('break') ? guard : [])),
    );
  if (over && !items?.length && inside.length > 0) noteLoop(over.inlined, inside);
  for (const member of reading.tests.slice(tests)) addTable(member, table, reading);
  return exits.filter(({ from }) => from === 'function');
}

function noteLoop(collection: string, assertions: readonly Assertion[]): void {
  const loopIsFiltered = FILTER.test(collection);
  if (GIVEN.test(collection) && !loopIsFiltered) return;
  for (const each of assertions.filter(({ loopsOver }) => !loopsOver))
    Object.assign(each, { loopsOver: collection, loopIsFiltered });
}
