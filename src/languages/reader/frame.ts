import type { Excerpt, Guard, Modifier, Row, Test } from '../../core/facts/tests.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { oneOf } from '../../core/words.ts';
import { claimsOf } from './claims.ts';
import type { Statement, Switch, Table } from './dialect.ts';
import { constantTruth, operands } from './predicates.ts';
import type { Scope, Value } from './scope.ts';
import { excerpt } from './spelling.ts';

const SPREAD = oneOf('spread_element list_splat');
/** How deep lists that are spread into each other are followed. */
const MAX_SPREADS = 2;

/** What the reader has gathered from a file so far. */
export interface Gathered {
  tests: Test[];
  /** The functions that have been read where they are called. */
  inlined: Set<SyntaxNode>;
  /** Those that turned out to hold nothing, and need not be read again. */
  barren: Set<SyntaxNode>;
  /** Guards that turned out to hold nothing back. */
  lifted: Set<Guard>;
  /** Tests that count their assertions. */
  planned: Set<Test>;
}

/** Where the reader stands. */
export interface Frame {
  gathered: Gathered;
  scope: Scope;
  /** The entry that assertions go to, and the one that modifiers go to: a hook's belong to its suite. */
  test: Test;
  owner: Test;
  guards: readonly Guard[];
  /** The functions that the reader is inside. */
  stack: readonly SyntaxNode[];
  /** How many calls of helpers led here, and the first two of them. */
  depth?: number;
  call?: Excerpt;
  innerCall?: Excerpt;
  /** Inside a function that is handed to other code. */
  inCallback?: boolean;
  /** Inside a `catch`. */
  inHandler?: boolean;
}

export function excerptOf(node: SyntaxNode, text = node.text): Excerpt {
  return { line: node.line, text: excerpt(text) };
}

export function guarded(frame: Frame, guards: readonly Guard[]): Frame {
  return guards.length === 0 ? frame : { ...frame, guards: [...frame.guards, ...guards] };
}

export function addAssertions(frame: Frame, node: SyntaxNode, statements: readonly Statement[], text?: string): void {
  if (statements.length === 0) return;
  const { guards, call, innerCall } = frame;
  const place = { line: node.line, text: excerpt(text ?? node.text), guards, call, innerCall };
  for (const statement of statements) {
    for (const claimed of claimsOf(statement)) frame.test.assertions.push(Object.assign(claimed, place));
  }
}

/** For an exception that is expected of a whole statement. If that is an assertion, it is never meant to complete. */
export function addExpectedThrow(frame: Frame, node: SyntaxNode, statement: Statement, text: string): void {
  const last = frame.test.assertions.at(-1);
  addAssertions(frame, node, [statement], text);
  const thrown = frame.test.assertions.at(-1);
  if (
    !last?.subject ||
    !thrown?.subject.includes(last.subject) ||
    !/^(?:[\w.]+\.)?(?:assert|expect)/i.test(thrown.subject)
  )
    return;
  Object.assign(thrown, { subject: last.subject, written: last.written });
  last.incidental = true;
}

export function addSwitches(frame: Frame, switches: readonly Switch[]): void {
  const around = frame.guards.filter(({ kind }) => kind !== 'unawaited').map(({ condition }) => condition);
  for (const { node, text, effect, count, target, ...when } of switches) {
    for (const own of conditionsOf(when)) {
      const condition = [...around, own].filter(Boolean).join('&&') || undefined;
      const modifier: Modifier = { ...excerptOf(node, text), effect, count, target, condition };
      frame.owner.modifiers.push(modifier);
    }
  }
}

/** Each way in which a switch can come to hold; the empty string if it always does. */
function conditionsOf(when: Pick<Switch, 'if' | 'unless'>): string[] {
  if (typeof when.if === 'string') return [when.if];
  const value = when.if ?? when.unless;
  if (!value) return [''];
  const truth = constantTruth(value);
  if (truth !== undefined) return truth === Boolean(when.if) ? [''] : [];
  return operands(value, when.if ? '||' : '&&').map(({ inlined }) => (when.if ? inlined : `!${inlined}`));
}

export function addTable(test: Test, table: Table): void {
  const whole = table !== 'hidden' && !Array.isArray(table) && narrowedTable(table);
  if (whole) {
    // The rows that are left out are skipped, though they are still there.
    test.modifiers.push({ ...excerptOf(table.node), effect: 'skip', condition: table.written });
    addTable(test, whole);
    return;
  }
  const rows = table === 'hidden' ? undefined : Array.isArray(table) ? table : itemsOf(table)?.map(rowOf);
  if (rows) test.rows = [...(test.rows ?? []), ...rows];
  else test.hiddenRows = true;
}

/** The table that `cases.slice(0, 2)` takes some rows of. */
function narrowedTable({ bare: { shape, scope } }: Value): Value | undefined {
  if (shape?.is !== 'chain') return undefined;
  const [owner, last] = [shape.links.at(-2)?.node ?? shape.root, shape.links.at(-1)];
  const table = owner && (last?.name === 'slice' || last?.name === 'filter') ? scope.value(owner) : undefined;
  return table && itemsOf(table)?.length ? table : undefined;
}

/** The items of a list that is written out in this file. */
export function itemsOf(value: Value, depth = 0): Value[] | undefined {
  const { shape, scope } = value.resolved;
  if (shape?.is !== 'list') return undefined;
  return shape.items.flatMap((item) => {
    const spread = depth < MAX_SPREADS && SPREAD.test(item.type) && item.children[0];
    return (spread && itemsOf(scope.value(spread), depth + 1)) || scope.value(item);
  });
}

export function rowOf(item: Value): Row {
  return { ...excerptOf(item.node), values: item.inlined };
}
