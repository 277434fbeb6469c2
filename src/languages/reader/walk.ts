import type { SyntaxNode } from '../../core/syntax.ts';
import { readBranch } from './branches.ts';
import { enter, mayCheck, readChain } from './calls.ts';
import { readDeclaration, readHelper } from './entries.ts';
import { addAssertions, type Exit, type Frame, guardAt, guarded, walk } from './frame.ts';
import { readLoop } from './loops.ts';
import { matcherNamed } from './matchers.ts';
import type { Value } from './scope.ts';
import type { Shape, ShapeOf } from './shapes.ts';
import { excerpt } from './spelling.ts';
import { readThrow, readTry } from './throws.ts';

/** Data has nothing to read, and is most of some tests. */
const MAY_HOLD_CODE = /[(;]|\b(?:should|assert|return|raise)\b/;
const IDLE_LEAD = /(?:_ = |void |assert |(?:NotN[iu]ll?|callable|expect)\((?:t, )?)$/;

export function visit(node: SyntaxNode, frame: Frame, dropped: boolean): Exit[] {
  const { scope, reading, test } = frame;
  const shape = scope.file.shapeOf(node);
  const declaration = shape && reading.language.declaration(scope.value(node), test.kind === 'test');
  if (!declaration) return readFlow(node, shape, frame, dropped);
  readDeclaration(node, declaration, frame);
  return [];
}

/** Reads the shapes through which a test can be left early. */
function readFlow(node: SyntaxNode, shape: Shape | undefined, frame: Frame, dropped: boolean): Exit[] {
  switch (shape?.is) {
    case 'block':
      return readBlock(node, shape.statements, frame);
    case 'statement':
      return walk(shape.inner, frame, true);
    case 'wrapper':
      return walk(shape.inner, frame, dropped && !shape.awaits);
    case 'branch':
      return readBranch(node, shape, frame);
    case 'try':
      return readTry(shape, frame);
    case 'loop':
      return readLoop(node, shape, frame);
    case 'exit':
      walk(shape.value, frame);
      return [{ from: shape.from, guard: guardAt(node, 'exit') }];
    case 'operation':
      return readOperation(node, shape, frame, dropped);
    default:
      readExpression(node, shape, frame, dropped);
      return [];
  }
}

function readOperation(node: SyntaxNode, shape: ShapeOf<'operation'>, frame: Frame, dropped: boolean): Exit[] {
  const { operator, left, right } = shape;
  if (dropped && left && (operator === '&&' || operator === '||')) {
    return readBranch(node, { is: 'branch', condition: left, [operator === '&&' ? 'yes' : 'no']: right }, frame);
  }
  walk(left, frame);
  walk(right, frame, dropped && operator === 'void');
  return [];
}

function readExpression(node: SyntaxNode, shape: Shape | undefined, frame: Frame, dropped: boolean): void {
  const { scope } = frame;
  switch (shape?.is) {
    case 'throw':
      readThrow(shape.value, frame);
      break;
    case 'assert': {
      const subject = scope.value(shape.condition);
      const [name, part] = shape.ofType ? ['satisfy', ':type'] : ['ok', ''];
      addAssertions(frame, node, [{ matcher: matcherNamed(name), subject, part, args: [], label: excerpt(node.text) }]);
      break;
    }
    case 'chain':
      readChain(node, shape, frame, dropped);
      break;
    case 'function': {
      const guards = dropped ? [guardAt(node, 'uncalled', 'a function')] : [];
      enter(scope.value(node), guarded({ ...frame, inCallback: true }, guards));
      break;
    }
    case 'variables':
      readVariables(shape, frame);
      break;
    default:
      for (const child of MAY_HOLD_CODE.test(node.text) ? node.children : []) walk(child, frame);
  }
}

function readVariables({ variables }: ShapeOf<'variables'>, frame: Frame): void {
  const { scope, stack } = frame;
  const [only, second] = variables;
  const owner = stack.at(-1);
  // To keep a promise in a variable that nothing reads is not to wait for it.
  const isUnread = () => only && !second && owner && only.constant && scope.file.occurrences(only.name, owner) === 1;
  for (const value of new Set(variables.map((variable) => variable.value))) {
    if (!value || scope.value(value).bare.shape?.is === 'function' || !mayCheck(value, scope)) continue;
    walk(value, frame, Boolean(isUnread()));
  }
}

function readBlock(block: SyntaxNode, statements: readonly SyntaxNode[], outer: Frame): Exit[] {
  const scope = outer.scope.inner();
  const { language, inlined } = outer.reading;
  const functions = scope.hoist(block, statements);
  const exits: Exit[] = [];
  let frame: Frame = { ...outer, scope };
  for (const statement of statements) {
    const value = scope.value(statement).bare;
    // A function is read where it is called, unless a runner calls it.
    if (value.shape?.is === 'function' && !language.declaration(value, frame.test.kind === 'test')) continue;
    if (value.shape?.is === 'function') inlined.add(value.node);
    const found = readStatement(statement, frame);
    const guards = found.map(({ guard }) => guard);
    const next = frame.test.kind === 'suite' ? undefined : language.scopeAfter?.(statement, frame.scope);
    exits.push(...found);
    frame = guarded(next ? { ...frame, scope: next } : frame, guards);
  }
  for (const [name, value] of functions) {
    if (!inlined.has(value.node)) readUncalled(name, value, block, { ...outer, scope });
  }
  return exits;
}

function readStatement(statement: SyntaxNode, frame: Frame): Exit[] {
  const { language, ahead } = frame.reading;
  const guard = ahead.get(statement);
  // Some grammars have no node for a statement that is only a call.
  const isCall = frame.scope.value(statement).shape?.is === 'chain';
  const exits = walk(statement, guard ? guarded(frame, [guard]) : frame, isCall);
  const commented = language.commentOn?.(frame.scope.value(statement));
  if (commented)
    addAssertions(frame, { line: statement.line - 1, text: `${commented.label} ${statement.text}` }, [commented]);
  return exits;
}

/** Reads a function that the block declares and no code was seen to call. */
function readUncalled(name: string, value: Value, block: SyntaxNode, outer: Frame): void {
  // Methods and exports may be called from anywhere.
  const isShared = block.parent?.type.includes('class') || block.type.includes('class') || isExported(value.node);
  const isMentioned = () =>
    outer.scope.file.occurrences(name, block) > 1 + (outer.test.kind === 'suite' ? 0 : idleMentions(name, block));
  const frame = guarded(outer, isShared || isMentioned() ? [] : [guardAt(value.node, 'uncalled', name)]);
  if (frame.test.kind === 'suite') readHelper(name, value, frame);
  else enter(value, { ...frame, inCallback: true });
}

/** The mentions of a function that only quiet a compiler, or assert that it exists. */
function idleMentions(name: string, { text }: SyntaxNode): number {
  const leads = text.split(new RegExp(`\\b${name.replaceAll('$', '\\$')}\\b(?![(.])`)).slice(0, -1);
  return leads.filter((lead) => IDLE_LEAD.test(lead.slice(lead.lastIndexOf('\n')))).length;
}

function isExported({ parent }: SyntaxNode): boolean {
  if (!parent || parent.type.includes('block')) return false;
  return parent.type.startsWith('export') || isExported(parent);
}
