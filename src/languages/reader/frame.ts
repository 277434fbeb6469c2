import type { Excerpt, Guard, Modifier, Row, Term, Test } from '../../core/facts/tests.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { oneOf, wordsIn } from '../../core/words.ts';
import { claimsOf } from './claims.ts';
import { isForPlatform, termsOf } from './conditions.ts';
import { constantTruth } from './constants.ts';
import { operands } from './predicates.ts';
import type { Scope, Value } from './scope.ts';
import { isSetUpGuard } from './set-up.ts';
import { excerpt } from './spelling.ts';
import type { RawAssertion, RawModifier, Table, TestLanguage } from './test-language.ts';

const ASSERTING_CALL = /^(?:[\w.]+\.)?(?:assert|expect)/i;
/** A table less the rows that some list names. */
const EXCLUSION = /\.filter\(\w+=>!.*\.(?:includes|has)\(|^\[.*\bif \w+ not in\b/;
const SPREAD = oneOf('spread_element list_splat');
/** How deep lists that are spread into each other are followed. */
const MAX_SPREADS = 2;

/** A way out of a function or loop, which guards the code after it. */
export interface Exit {
  from: 'function' | 'loop';
  guard: Guard;
}

/** The reading of one file, and what it has found so far. */
export interface Reading {
  language: TestLanguage;
  /** Reads a node of any shape. The readers of single shapes come back to it for their parts. */
  visit(node: SyntaxNode, frame: Frame, dropped: boolean): Exit[];
  /** Finds a definition outside the scope, for the names that are followed. */
  follow?(name: string): Value | undefined;
  tests: Test[];
  /** The functions that have been read where they are called. */
  inlined: Set<SyntaxNode>;
  /** Those that turned out to hold nothing, and need not be read again. */
  assertionFree: Set<SyntaxNode>;
  /** Guards that turned out to hold nothing back. */
  harmless: Set<Guard>;
  /** The early exits that did, each with the index of the first assertion after it. */
  harmlessExits: Map<Test, { condition: string; firstAssertion: number }[]>;
  /** Tests that count their assertions. */
  counting: Set<Test>;
  /** Guards for statements that are still to be read. */
  ahead: Map<SyntaxNode, Guard>;
  /** Assertions that are only there for the exception that their subject throws. */
  meantToThrow: Set<Excerpt>;
  /** The named functions that each test hands to other code. */
  handedOn: Map<SyntaxNode, Test>;
}

/** Where the reader stands. */
export interface Frame {
  reading: Reading;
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
  /** Inside a hook, or a helper that prepares for a test: the names of its parameters. */
  setUp?: readonly string[];
  /** Inside a call that tries again until its checks hold. */
  retried?: boolean;
  inCallbackOf?: string;
}

/** Reads a node into the frame's test. `dropped` says that nothing uses the node's value, or waits for it. */
export function walk(node: SyntaxNode | undefined, frame: Frame, dropped = false): Exit[] {
  return node ? frame.reading.visit(node, frame, dropped) : [];
}

/** Without a condition, the guard always holds its assertions back. */
export function guardAt(node: SyntaxNode, kind: Guard['kind'], text = node.text, condition = ''): Guard {
  return { ...excerptOf(node, text), kind, condition };
}

export function excerptOf(node: SyntaxNode, text = node.text): Excerpt {
  return { line: node.line, text: excerpt(text) };
}

export function guarded(frame: Frame, guards: readonly Guard[]): Frame {
  return guards.length === 0 ? frame : { ...frame, guards: [...frame.guards, ...guards] };
}

export function addAssertions(frame: Frame, node: Excerpt, raw: readonly RawAssertion[], text?: string): void {
  if (raw.length === 0) return;
  const { guards, call, innerCall, retried, inCallbackOf, setUp, scope } = frame;
  const place = { line: node.line, text: excerpt(text ?? node.text), guards, call, innerCall, retried, inCallbackOf };
  for (const claimed of raw.flatMap(claimsOf)) {
    claimed.incidental ||=
      frame.reading.meantToThrow.has(node) || isSetUpGuard(claimed, setUp !== undefined, scope.file.syntax);
    frame.test.assertions.push(Object.assign(claimed, place));
  }
}

/** For an exception that is expected of a whole statement. If that is an assertion, it is never meant to complete. */
export function addExpectedThrow(frame: Frame, node: SyntaxNode, assertion: RawAssertion, text: string): void {
  const last = frame.test.assertions.at(-1);
  addAssertions(frame, node, [assertion], text);
  const thrown = frame.test.assertions.at(-1);
  if (!last?.subject || !thrown?.subject.includes(last.subject) || !ASSERTING_CALL.test(thrown.subject)) return;
  Object.assign(thrown, { subject: last.subject, written: last.written });
  last.incidental = true;
}

export function addModifiers(frame: Frame, modifiers: readonly RawModifier[]): void {
  const around = frame.guards.filter(({ condition }) => condition);
  if (frame.guards.some(({ kind, condition }) => !condition && (kind === 'condition' || kind === 'exit'))) return;
  for (const { node, text, effect, count, target, ...when } of modifiers) {
    for (const own of conditionsOf(when)) {
      const all = own.condition ? [...around, own] : around;
      const terms = all.flatMap((each) => each.terms ?? []);
      frame.owner.modifiers.push({
        ...excerptOf(node, text),
        effect,
        count,
        target,
        condition: all.map(({ condition }) => condition).join('&&') || undefined,
        terms,
        forPlatform: isForPlatform(terms, true),
      });
    }
  }
}

/** Each way in which a modifier can come to hold; the empty string if it always does. */
function conditionsOf(when: Pick<RawModifier, 'if' | 'unless'>): { condition: string; terms?: Term[] }[] {
  if (typeof when.if === 'string') return [{ condition: when.if, terms: termsOf(when.if, true) }];
  const [value, holds] = [when.if ?? when.unless, Boolean(when.if)];
  const truth = value ? constantTruth(value) : holds;
  if (!value || truth !== undefined) return truth === holds ? [{ condition: '' }] : [];
  return operands(value, holds ? '||' : '&&').map((operand) => ({
    condition: holds ? operand.inlined : `!${operand.inlined}`,
    terms: termsOf(operand, holds),
  }));
}

export function addTable(test: Test, table: Table, reading: Reading): void {
  const whole = table !== 'hidden' && !Array.isArray(table) && narrowedTable(table);
  if (whole) {
    // The rows that are left out are skipped, though they are still there.
    test.modifiers.push(rowsLeftOut(table));
    addTable(test, whole, reading);
    return;
  }
  if (table !== 'hidden' && !Array.isArray(table) && EXCLUSION.test(table.resolved.written))
    test.modifiers.push(rowsLeftOut(table));
  const rows = table === 'hidden' ? undefined : Array.isArray(table) ? table : rowsIn(table, reading);
  if (rows) test.rows = [...(test.rows ?? []), ...rows];
  else test.hiddenRows = true;
  const name = !rows && table !== 'hidden' && !Array.isArray(table) && table.resolved.written;
  if (name && !name.includes('(')) test.tableNames = [...(test.tableNames ?? []), ...wordsIn(name).slice(-1)];
}

function rowsLeftOut({ node, written, inlined }: Value): Modifier {
  const term: Term = { subject: inlined, written, claim: 'truthy', negated: false, expected: '' };
  const byList = EXCLUSION.test(inlined);
  return {
    ...excerptOf(node),
    effect: 'skip',
    condition: byList ? inlined : written,
    terms: byList ? [term] : undefined,
  };
}

function rowsIn(table: Value, { follow }: Reading): Row[] | undefined {
  const own = itemsOf(table);
  const foreign = own ? undefined : follow?.(wordsIn(table.written).at(-1) ?? '');
  return foreign ? itemsOf(foreign)?.map((item) => ({ ...rowOf(item), line: table.node.line })) : own?.map(rowOf);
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
