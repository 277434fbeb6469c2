import type { Assertion, Excerpt, Guard, Test } from '../../core/facts/tests.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import { type ClaimFacts, claimsOf } from './claims.ts';
import {
  addAssertions,
  addExpectedThrow,
  addModifiers,
  addTable,
  type Exit,
  excerptOf,
  type Frame,
  guardAt,
  guarded,
  itemsOf,
  walk,
} from './frame.ts';
import { matcherNamed } from './matchers.ts';
import { constantTruth, operands } from './predicates.ts';
import type { Value } from './scope.ts';
import type { Handler, ShapeOf } from './shapes.ts';
import { excerpt } from './spelling.ts';

type Branch = ShapeOf<'branch'>;

interface Failure {
  node: SyntaxNode;
  by: 'call' | 'throw' | 'forward';
}

/** How many assertions back a condition's answer is looked for. */
const RECENT = 8;
const LOGGING = /^(?:console|log|logger|System|print|println|debug|expect|assert)/i;

export function readBranch(node: SyntaxNode, branch: Branch, outer: Frame): Exit[] {
  const scope = outer.scope.inner();
  if (branch.setup) scope.hoist(branch.setup, [branch.setup]);
  const frame = { ...outer, scope };
  walk(branch.setup, frame);
  walk(branch.condition, frame);
  const condition = scope.value(branch.condition);
  const header = `if (${excerpt(condition.bare.node.text)})`;

  const yesFails = failureIn(branch.yes, frame);
  const failure = yesFails ?? failureIn(branch.no, frame);
  if (!failure) return readArms(branch, condition, excerptOf(node, header), frame);
  // `if (wrong) fail()` is an assertion, and the other arm runs whenever it holds.
  const matcher = matcherNamed('ok', yesFails !== undefined);
  // The last `else` of a chain rejects a case that nobody wrote an arm for.
  const isDefault = !yesFails && (node.parent?.type === node.type || node.parent?.type === 'else_clause');
  const incidental = isDefault || isSetUp(failure, frame);
  const assertion = { matcher, subject: condition, args: [], label: header, incidental };
  addAssertions(frame, node, [assertion], `${header} ${failure.node.text}`);
  return walk(yesFails ? branch.no : branch.yes, frame);
}

/** Fakes throw, set-up throws and callbacks pass errors on, without being checks. */
function isSetUp({ by, node }: Failure, { inCallback, inHandler }: Frame): boolean | undefined {
  return inHandler || by === 'forward' || (by === 'throw' && (inCallback || !/Error\b/.test(node.text)));
}

function readArms({ yes, no }: Branch, condition: Value, { line, text }: Excerpt, frame: Frame): Exit[] {
  const { assertions } = frame.test;
  const asked = claimsOf({ matcher: matcherNamed('ok'), subject: condition, args: [], label: '' });
  // To ask what the test has just asserted only narrows a type.
  const isSettled = asked.every((question) => assertions.slice(-RECENT).some((each) => answers(each, question)));
  const arms = [yes, no].map((arm, index) => {
    const holds = index === 0;
    const guards = arm
      ? guardsOf(condition, holds, { line, text: holds ? text : text.replace('if', 'if not'), kind: 'condition' })
      : [];
    const known = assertions.length;
    const [exit] = walk(arm, guarded(frame, guards));
    return { holds, guards, exit, asserted: assertions.slice(known) };
  });

  // With firm assertions on both paths the test checks something either way, unless it picks the one that passes.
  const firm = arms.filter(({ asserted }) => asserted.some(isFirm));
  const isCircular = asked.some((question) => arms[0]?.asserted.some((each) => repeats(each, question)));
  if (isSettled || (!isCircular && (firm.length === 2 || firm.some(({ exit }) => exit)))) {
    for (const guard of arms.flatMap(({ guards }) => guards)) frame.reading.harmless.add(guard);
    return [];
  }
  return arms.flatMap(({ holds, exit }) => {
    if (!exit) return [];
    const guards = guardsOf(condition, !holds, { line, text: `${text} ${exit.guard.text}`, kind: 'exit' });
    return guards.map((guard) => ({ from: exit.from, guard }));
  });
}

function repeats(assertion: Assertion, { subject, claim, expected }: ClaimFacts): boolean {
  return assertion.subject === subject && assertion.claim === claim && assertion.expected === expected;
}

function answers(assertion: Assertion, question: ClaimFacts): boolean {
  const asksPresence = question.claim === 'truthy' || question.expected === 'null' || question.expected === 'undefined';
  if (assertion.subject !== question.subject) return false;
  if (asksPresence || !isFirm(assertion)) return asksPresence;
  // That a text holds one word does not say whether it holds another.
  const asksValue = question.claim === 'part' || (question.claim === 'equal' && question.expected !== '0');
  const pinsIt = assertion.claim === 'equal' && !assertion.ofSize === !question.ofSize;
  return !asksValue || pinsIt || repeats(assertion, question);
}

/** One guard for each thing that must be so for the condition to come out as `holds`. */
function guardsOf(condition: Value, holds: boolean, guard: Omit<Guard, 'condition'>): Guard[] {
  const truth = constantTruth(condition);
  if (truth !== undefined) return truth === holds ? [] : [{ ...guard, condition: '' }];
  const needed = operands(condition, holds ? '&&' : '||');
  return needed.map(({ inlined }) => ({ ...guard, condition: holds ? inlined : `!${inlined}` }));
}

function isFirm({ vacuous, claim, negated, subject }: Assertion): boolean {
  return !vacuous && !(claim === 'equal' && negated) && !(claim === 'truthy' && !negated && !subject.endsWith(')'));
}

/** The statement of a block that is sure to fail the test. */
function failureIn(node: SyntaxNode | undefined, frame: Frame): Failure | undefined {
  if (!node) return undefined;
  const { scope } = frame;
  const { shape } = scope.value(node).bare;
  if (shape?.is === 'block') {
    const direct = shape.statements.filter((statement) => scope.file.shapeOf(statement)?.is !== 'block');
    return direct.map((statement) => failureIn(statement, frame)).find(Boolean);
  }
  if (shape?.is === 'statement') return failureIn(shape.inner, frame);
  if (shape?.is === 'exit') return failureIn(shape.value, frame);
  if (shape?.is === 'throw') return skipThrown(shape.value, frame) ? undefined : { node, by: 'throw' };
  const meaning = shape?.is === 'chain' ? frame.reading.language.meaning(shape, scope) : undefined;
  const fails = meaning?.fails || meaning?.assertions?.flatMap(claimsOf).some(({ claim }) => claim === 'fail');
  return fails ? { node, by: 'call' } : meaning?.forwards ? { node, by: 'forward' } : undefined;
}

function skipThrown(value: SyntaxNode | undefined, { scope }: Frame): boolean {
  return value !== undefined && Boolean(scope.file.syntax.skipException?.test(value.text));
}

export function readThrow(value: SyntaxNode | undefined, frame: Frame): void {
  if (value && skipThrown(value, frame)) addModifiers(frame, [{ effect: 'skip', node: value }]);
  else walk(value, frame);
  // It can take the place of a `fail()`.
  if (value?.text.startsWith('new AssertionError'))
    addAssertions(frame, value, [
      { matcher: matcherNamed('fail'), args: [], label: excerpt(value.text), incidental: true },
    ]);
}

/** Reads a loop's body through `read`, and takes what it runs over as a table if the body holds any checks. */
export function readLoop(over: Value | undefined, frame: Frame, read: (guards: Guard[]) => Exit[]): Exit[] {
  const { test, reading } = frame;
  const [assertions, tests] = [test.assertions.length, reading.tests.length];
  const isEmpty = over?.written === '[]';
  const exits = read(isEmpty ? [guardAt(over.node, 'condition', 'in a loop over []')] : []);
  // A list that starts empty is filled by the test.
  const table = over && itemsOf(over)?.length !== 0 ? over : 'hidden';
  if (test.assertions.length > assertions) addTable(test, table);
  for (const member of reading.tests.slice(tests)) addTable(member, table);
  return exits.filter(({ from }) => from === 'function');
}

export function readTry({ body, handlers, others }: ShapeOf<'try'>, frame: Frame): Exit[] {
  const [first] = handlers;
  const expected = first && expectedThrow(body, frame);
  const swallowing = handlers.filter((each) => each.catchesFailures && swallows(each.body, each.name, frame));
  const guards = expected ? [] : swallowing.map(({ node }) => guardAt(node, 'catch'));
  const known = frame.test.assertions.length;
  const exits = walk(body, guarded(frame, guards));

  if (expected) {
    const { action, failure } = expected;
    if (failure.by === 'call' && frame.test.assertions.length > known) frame.test.assertions.pop();
    const args = first.type ? [frame.scope.value(first.type)] : [];
    const label = `catch (${first.type?.text ?? first.name ?? ''})`;
    const assertion = { matcher: matcherNamed('throws'), subject: frame.scope.value(action), args, label };
    addExpectedThrow(frame, failure.node, assertion, `try { ${action.text} ${failure.node.text} }`);
  }
  const thrown = expected && frame.test.assertions.at(-1);
  for (const handler of handlers) readHandler(handler, Boolean(expected), frame);
  if (thrown) narrowByHandler(thrown, first?.name, frame.test);
  for (const other of others) walk(other, frame);
  return expected ? [] : exits;
}

/** `try { act(); fail(); } catch (Expected e) {}` expects an exception. */
function expectedThrow(body: SyntaxNode, frame: Frame): { action: SyntaxNode; failure: Failure } | undefined {
  const block = frame.scope.file.shapeOf(body);
  const [action, last] = block?.is === 'block' ? block.statements.slice(-2) : [];
  const failure = failureIn(last, frame);
  const isFailure = failure && (failure.by !== 'forward' || failure.node.text.includes('new '));
  return action && isFailure ? { action, failure } : undefined;
}

function readHandler({ node, name, body }: Handler, mustRun: boolean, frame: Frame): void {
  const { scope, test, reading } = frame;
  const onlyIfThrown = guardAt(node, 'condition', 'if something throws', 'catch');
  const known = test.assertions.length;
  walk(body, { ...guarded(frame, [onlyIfThrown]), scope: scope.inner(name ? [name] : []), inHandler: true });
  const isFlagged = () => test.assertions.length > known && raisesFlag(body, node.parent);
  if (mustRun || reading.counting.has(test) || isFlagged()) reading.harmless.add(onlyIfThrown);
}

/** Whether a handler sets `threw = true`, and the statement after the `try` checks that it did. */
function raisesFlag(handling: SyntaxNode, attempt: SyntaxNode | undefined): boolean {
  const flag = /\b(\w+) = [tT]rue\b/.exec(handling.text)?.[1];
  const next = attempt?.parent?.children.find(({ start }) => start >= attempt.end)?.text ?? '';
  const assertsTruth = /^(?:\w+\.)?(?:assert|expect)/.test(next) && !/[fF]als/.test(next);
  return flag !== undefined && assertsTruth && wordsIn(next).includes(flag);
}

/** A handler that asserts the type of its error says what is expected to be thrown. */
function narrowByHandler(thrown: Assertion, error: string | undefined, { assertions }: Test): void {
  const handling = assertions.slice(assertions.lastIndexOf(thrown));
  const type = handling.find(({ claim, negated, written }) => claim === 'kind' && !negated && written === error);
  if (!type || type.expected === 'Error' || type.expected.startsWith('"')) return;
  Object.assign(thrown, { expected: type.expected, supertypes: type.supertypes });
  type.incidental = true;
}

/** Whether a handler lets the test go on: it does not throw, fail, keep the error or pass it to other code. */
export function swallows(body: SyntaxNode | undefined, error: string | undefined, frame: Frame): boolean {
  if (!body || failureIn(body, frame)) return !body;
  const code = body.text;
  if (/\b(?:throw|raise|fail)\b/.test(frame.scope.file.spell(code).replace(/"(?:[^"\\]|\\.)*"/g, ''))) return false;
  const uses = [...code.matchAll(/(?<![\w$.])([\w$.]+)(?:\(| ?= ?)([\w$]+)/g)];
  return !uses.some(([, user = '', name]) => name === error && !LOGGING.test(user));
}
