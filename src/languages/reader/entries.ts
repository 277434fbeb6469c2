import type { Modifier, Test } from '../../core/facts/tests.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { hash } from '../../core/text.ts';
import { oneOf } from '../../core/words.ts';
import { enter, inline, setUpOf } from './calls.ts';
import { readForeign } from './foreign.ts';
import { addExpectedThrow, addModifiers, addTable, type Frame, walk } from './frame.ts';
import { standsAlone } from './origins.ts';
import type { Value } from './scope.ts';
import type { Declaration } from './test-language.ts';
import { expectThrowIn } from './throws.ts';

/** Suggests a way to check that no table knows. */
const CHECKING_WORD = /ssert|xpect|erify|satisfies|until|waitFor|reject|done/;
const WAITING = oneOf('sleep Sleep setTimeout waitForTimeout delay done resolve');
/** It expects a type error, or is where a process that another test starts does its work. */
const OTHER_PURPOSE = /@ts-expect-error|\{\s*if os\.Getenv\(.*\{\s*(?:return|t\.Skip)/;
/** A body that is only named is defined out of sight. */
const NAME = /^[\w$.]+$/;

export function newEntry(kind: Test['kind'], title: string, path: string[], line: number): Test {
  return {
    kind,
    title,
    path,
    line,
    lastLine: line,
    digest: '',
    words: [],
    helperWords: [],
    modifiers: [],
    assertions: [],
    calls: [],
    exemptions: [],
  };
}

/** Adds the entry for a test, suite or hook, and reads its body. */
export function readDeclaration(node: SyntaxNode, declaration: Declaration, outer: Frame): void {
  const { kind, title, body, modifiers = [], tables = [], assertions = [] } = declaration;
  const { reading } = outer;
  const test = open(kind, title, declaration.line ?? node.line, outer);
  const firstMember = reading.tests.length;
  const owner = kind === 'hook' ? outer.owner : test;
  const frame: Frame = { reading, scope: outer.scope, test, owner, guards: [], stack: outer.stack };
  if (kind === 'hook') frame.setUp = [];

  if (kind !== 'hook') test.modifiers.push(...conditionsAround(outer));
  test.bases = declaration.bases;
  addModifiers(frame, modifiers);
  for (const table of tables) addTable(test, table, reading);
  for (const base of test.bases ?? []) readBase(base, node, frame);
  for (const fixture of declaration.fixtures ?? []) inline(fixture.resolved, fixture.node, frame);
  if (body) readBody(body.resolved, frame, assertions[0]?.matcher.claim === 'throws');
  for (const assertion of assertions) addExpectedThrow(frame, node, assertion, assertion.label);

  close(test, reading.tests.slice(firstMember), body?.resolved, outer.call !== undefined);
}

function close(test: Test, members: readonly Test[], body: Value | undefined, isFromHelper: boolean): void {
  const onlyGroups = test.assertions.length === 0 && members.some((member) => member.kind === 'test');
  if (test.kind === 'test' && onlyGroups) test.kind = 'suite';
  if (body && test.kind !== 'suite') describeBody(test, body, isFromHelper);
  if (body && test.kind === 'test') test.standsAlone = !test.hiddenRows && standsAlone(body, true);
  passModifiersOn(test, members);
}

/** A suite has the tests of the class that it extends. */
function readBase(name: string, suite: SyntaxNode, frame: Frame): void {
  const base = frame.reading.follow?.(name);
  const body = base?.node.field('body');
  if (base && body) readForeign(suite, frame, () => walk(body, { ...frame, scope: base.scope }));
}

/** Adds the entry for a function that no test of the file calls. */
export function readHelper(name: string, helper: Value, outer: Frame): void {
  const test = open('helper', name, helper.node.line, outer);
  readBody(helper, { ...outer, test, owner: test, call: undefined, setUp: setUpOf(name, helper) });
  describeBody(test, helper, false);
  const takesNothing = helper.shape?.is === 'function' && helper.shape.parameters.length === 0;
  // An annotation may name it as the source of another test's data.
  test.looksLikeTest = /^test[A-Z_]/.test(name) && takesNothing && !helper.scope.file.mentions(`"${name}"`);
}

/** Gives a suite's members its modifiers, wherever in the suite those stand. */
export function passModifiersOn(suite: Test, members: readonly Test[]): void {
  for (const member of members) member.modifiers.unshift(...suite.modifiers);
}

function open(kind: Test['kind'], title: string, line: number, { reading, test: parent }: Frame): Test {
  const isNamed = parent.title && (parent.kind === 'suite' || parent.kind === 'test');
  const test = newEntry(kind, title, isNamed ? [...parent.path, parent.title] : parent.path, line);
  reading.tests.push(test);
  return test;
}

function readBody(body: Value, frame: Frame, mustThrow = false): void {
  if (mustThrow && body.shape?.is === 'function') expectThrowIn(body.shape.body, frame);
  if (body.shape?.is === 'function') enter(body, frame);
  else walk(body.node, { ...frame, scope: body.scope });
}

/** A test that is declared under a condition is skipped under the opposite one. */
function conditionsAround({ guards }: Frame): Modifier[] {
  return guards
    .filter(({ kind }) => kind === 'condition' || kind === 'exit' || kind === 'uncalled')
    .map(({ kind, line, text, condition, forPlatform }) => ({
      forPlatform,
      effect: 'skip',
      line,
      text: kind === 'uncalled' ? `${text}, which nothing calls` : text,
      condition: condition || undefined,
    }));
}

function describeBody(test: Test, { shape, node, scope: { file } }: Value, isFromHelper: boolean): void {
  const words = file.words((shape?.is === 'function' && shape.body) || node);
  // Tests that a helper declares share one body, and differ in what they are given.
  const given = isFromHelper ? test.assertions.flatMap(({ subject, expected }) => [subject, expected]) : [];
  const hasHint = () => OTHER_PURPOSE.test(node.text) || CHECKING_WORD.test([...words, ...test.helperWords].join());
  test.checksOtherwise = test.assertions.length === 0 && (NAME.test(node.text) || hasHint());
  test.waits = words.some((word) => WAITING.test(word)) || test.assertions.some(({ retried }) => retried);
  test.lastLine = node.line + node.text.split('\n').length - 1;
  test.digest = hash([...words, ...given].join());
  test.helperWords = [...new Set(test.helperWords)];
  test.words = [...new Set(words)].filter((word) => !file.syntax.noise.test(word));
}
