import type { Guard } from '../../core/facts/tests.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { enter, readChain } from './calls.ts';
import { readBranch, readLoop, readThrow, readTry } from './control.ts';
import { readDeclaration, readHelper } from './entries.ts';
import { addAssertions, excerptOf, type Frame, guarded } from './frame.ts';
import { matcherNamed } from './matchers.ts';
import type { Scope, Value } from './scope.ts';
import { excerpt } from './spelling.ts';

/** A way out of a function or loop, which guards the code after it. */
export interface Exit {
  from: 'function' | 'loop';
  guard: Guard;
}

/** Data has nothing to read, and is most of some tests. */
const MAY_HOLD_CODE = /[(;]|\b(?:should|assert|return|raise)\b/;

/** A function, or a word of some test library. */
const MAY_CHECK = /[=-]>|func|lambda|\) ?[{:]|ssert|xpect|should|erify|hrows|ejects|raises|plan|pytest|patch/;
const CALLED = /[\w$]+(?=\()/g;

/** Reads a node into the frame's test. `dropped` says that nothing uses the node's value, or waits for it. */
export function walk(node: SyntaxNode | undefined, frame: Frame, dropped = false): Exit[] {
  if (!node) return [];
  const { scope } = frame;
  const shape = scope.file.shapeOf(node);
  if (!shape) {
    if (MAY_HOLD_CODE.test(node.text)) walkAll(node.children, frame);
    return [];
  }
  const declaration = scope.file.dialect.declaration(scope.value(node), frame.test.kind === 'test');
  if (declaration) {
    readDeclaration(node, declaration, frame);
    return [];
  }

  switch (shape.is) {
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
    case 'loop': {
      const inner = { ...frame, scope: scope.inner(shape.names) };
      return readLoop(shape.over && scope.value(shape.over), frame, (guards) =>
        walk(shape.body, guarded(inner, guards)),
      );
    }
    case 'exit':
      walk(shape.value, frame);
      return [{ from: shape.from, guard: { ...excerptOf(node), kind: 'exit', condition: '' } }];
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
    case 'operation':
      if (dropped && shape.left && (shape.operator === '&&' || shape.operator === '||')) {
        const side = shape.operator === '&&' ? 'yes' : 'no';
        return readBranch(node, { is: 'branch', condition: shape.left, [side]: shape.right }, frame);
      }
      walk(shape.left, frame);
      walk(shape.right, frame, dropped && shape.operator === 'void');
      break;
    case 'function':
      enter(scope.value(node), guarded({ ...frame, inCallback: true }, dropped ? [uncalled(node)] : []));
      break;
    case 'variables':
      for (const value of new Set(shape.variables.map((variable) => variable.value))) {
        if (value && scope.value(value).bare.shape?.is !== 'function') walkValue(value, frame);
      }
      break;
    default:
      if (MAY_HOLD_CODE.test(node.text)) walkAll(node.children, frame);
  }
  return [];
}

/** Reads an expression whose value is used, if there can be anything in it to read. */
export function walkValue(node: SyntaxNode | undefined, frame: Frame): void {
  if (node && mayCheck(node, frame.scope)) walk(node, frame);
}

export function mayCheck({ text, type }: SyntaxNode, scope: Scope): boolean {
  if (type === 'identifier') return scope.callee(text, 0) !== undefined;
  if (type.includes('string') || (!text.includes('(') && !text.includes('=>'))) return type === 'lambda';
  return MAY_CHECK.test(text) || (text.match(CALLED) ?? []).some((name) => scope.callee(name, 0));
}

export function walkAll(nodes: readonly SyntaxNode[], frame: Frame): void {
  for (const node of nodes) walk(node, frame);
}

function readBlock(block: SyntaxNode, statements: readonly SyntaxNode[], outer: Frame): Exit[] {
  const scope = outer.scope.inner();
  const { dialect } = scope.file;
  const functions = scope.hoist(block, statements);
  const start: Frame = { ...outer, scope };
  const exits: Exit[] = [];
  let frame = start;
  for (const statement of statements) {
    const value = scope.value(statement).bare;
    // A function is read where it is called, unless a runner calls it.
    if (value.shape?.is === 'function' && !dialect.declaration(value, frame.test.kind === 'test')) continue;
    if (value.shape?.is === 'function') frame.gathered.inlined.add(value.node);
    const found = walk(statement, frame);
    exits.push(...found);
    if (dialect.scopeAfter && frame.test.kind !== 'suite')
      frame = { ...frame, scope: dialect.scopeAfter(statement, frame.scope) };
    frame = guarded(
      frame,
      found.map(({ guard }) => guard),
    );
  }
  for (const [name, value] of functions) {
    if (!frame.gathered.inlined.has(value.node)) readUncalled(name, value, block, start);
  }
  return exits;
}

/** Reads a function that the block declares and no code was seen to call. */
function readUncalled(name: string, value: Value, block: SyntaxNode, outer: Frame): void {
  // Methods and exports may be called from anywhere.
  const isShared = block.parent?.type.includes('class') || block.type.includes('class') || isExported(value.node);
  const isMentioned = () => outer.scope.file.words(block).filter((word) => word === name).length > 1;
  const frame = guarded(outer, isShared || isMentioned() ? [] : [uncalled(value.node, name)]);
  if (frame.test.kind === 'suite') readHelper(name, value, frame);
  else enter(value, { ...frame, inCallback: true });
}

function isExported({ parent }: SyntaxNode): boolean {
  return (
    parent !== undefined && !parent.type.includes('block') && (parent.type.startsWith('export') || isExported(parent))
  );
}

function uncalled(node: SyntaxNode, name = 'a function'): Guard {
  return { ...excerptOf(node, name), kind: 'uncalled', condition: '' };
}
