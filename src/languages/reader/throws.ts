import { type Assertion, type Guard, IF_THROWN, type Test } from '../../core/facts/tests.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import { claimsOf } from './claims.ts';
import {
  addAssertions,
  addExpectedThrow,
  addModifiers,
  type Exit,
  type Frame,
  guardAt,
  guarded,
  walk,
} from './frame.ts';
import { matcherNamed } from './matchers.ts';
import type { Handler, ShapeOf } from './shapes.ts';
import { excerpt } from './spelling.ts';

export interface Failure {
  node: SyntaxNode;
  by: 'call' | 'throw' | 'forward';
}

const LOGGING = /^(?:console|log|logger|System|print|println|debug|expect|assert)/i;

/** The statement of a block that is sure to fail the test. */
export function failureIn(node: SyntaxNode | undefined, frame: Frame): Failure | undefined {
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

export function readTry({ body, handlers, others }: ShapeOf<'try'>, frame: Frame): Exit[] {
  const [first] = handlers;
  const expected = first && expectedThrow(body, frame);
  const swallowing = handlers.filter((each) => each.catchesFailures && swallows(each.body, each.name, frame));
  const guards = expected ? [] : swallowing.map(({ node }) => guardAt(node, 'catch'));
  // To return from `finally` is to drop whatever was thrown.
  const returning = others.find(
    ({ type, children }) => type.includes('finally') && children.at(-1)?.children.at(-1)?.text.startsWith('return'),
  );
  if (returning) guards.push(guardAt(returning, 'catch'));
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

export function ifThrown(handler: SyntaxNode): Guard {
  return guardAt(handler, 'condition', 'if something throws', IF_THROWN);
}

/** In a block that has to throw, the assertions after the last action are never reached. */
export function expectThrowIn(body: SyntaxNode | undefined, frame: Frame): void {
  const block = body && frame.scope.file.shapeOf(body);
  const statements = block?.is === 'block' ? block.statements : [];
  const action = statements.findLastIndex((statement) => !onlyAsserts(statement, frame));
  const thrower = statements[action];
  if (!thrower) {
    for (const node of statements.flatMap((each) => [each, ...each.children])) frame.reading.meantToThrow.add(node);
    return;
  }
  for (const statement of statements.slice(action + 1)) {
    frame.reading.ahead.set(statement, guardAt(statement, 'after-throw', thrower.text));
  }
}

function onlyAsserts(statement: SyntaxNode, frame: Frame): boolean {
  const { shape } = frame.scope.value(statement).bare;
  if (shape?.is === 'statement') return onlyAsserts(shape.inner, frame);
  const meaning = shape?.is === 'chain' ? frame.reading.language.meaning(shape, frame.scope) : undefined;
  return shape?.is === 'assert' || Boolean(meaning?.assertions?.length);
}

/** For a block that is expected to fail an assertion, whichever that is. */
export function expectFailureIn({ children }: SyntaxNode, guard: Guard, frame: Frame): void {
  for (const statement of children) frame.reading.ahead.set(statement, guard);
}

function readHandler({ node, name, body }: Handler, mustRun: boolean, frame: Frame): void {
  const { scope, test, reading } = frame;
  const onlyIfThrown = ifThrown(node);
  const known = test.assertions.length;
  walk(body, { ...guarded(frame, [onlyIfThrown]), scope: scope.inner(name ? [name] : []), inHandler: true });
  const isFlagged = () => test.assertions.length > known && raisesFlag(body, node.parent);
  const leavesBeforeFailure = () =>
    body.children.at(-1)?.text.startsWith('return') && failureIn(following(node.parent), frame);
  if (mustRun || reading.counting.has(test) || isFlagged() || leavesBeforeFailure()) reading.harmless.add(onlyIfThrown);
}

const following = (node: SyntaxNode | undefined) => node?.parent?.children.find(({ start }) => start >= node.end);

/** Whether a handler sets `threw = true`, and the statement after the `try` checks that it did. */
function raisesFlag(handling: SyntaxNode, attempt: SyntaxNode | undefined): boolean {
  const flag = /\b(\w+) = [tT]rue\b/.exec(handling.text)?.[1];
  const next = following(attempt)?.text ?? '';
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
