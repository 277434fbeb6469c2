import type { Guard } from '../../core/facts/tests.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { calleeWords, oneOf } from '../../core/words.ts';
import { readForeign } from './foreign.ts';
import { addAssertions, addModifiers, excerptOf, type Frame, guardAt, guarded, walk } from './frame.ts';
import { readEach } from './loops.ts';
import { helperNamed, matcherNamed } from './matchers.ts';
import type { Scope, Value } from './scope.ts';
import { isSetUpName } from './set-up.ts';
import type { Chain, Link } from './shapes.ts';
import { excerpt } from './spelling.ts';
import type { Meaning, RawAssertion } from './test-language.ts';
import { expectFailureIn, expectThrowIn, failureIn, ifThrown, swallows } from './throws.ts';

const MAX_DEPTH = 4;
/** A longer call is set-up, not a check. */
const MAX_CALL = 300;
const ASSERTING_NAME = /^_?(?:[aA]ssert|[eE]xpect)[A-Z_]/;
/** Code under test has such names too. */
const CHECKING_NAME =
  /^_?(?:check|verify|validate|ensure|should|must|require|test|compare)(?![a-z])|(?:Test|Assert\w*)$/;
/** How a callback tells its test that it has run. */
const SIGNAL = /(?<![\w.])(?:done|cb|callback|resolve|t\.end)[(),]/;
const ANY_FAILURE = oneOf('Error AssertionError AssertionError.class Throwable.class');
const ITERATION = oneOf('forEach forEachOrdered map flatMap every some allSatisfy allMatch');
const MAY_NOT_CALL_BACK = oneOf('on once addListener addEventListener subscribe ifPresent');
const RETRYING_NAME = /[rR]etry|[uU]ntil|Eventually|^eventually|^poll|^waitFor|^toPass$/;
/** A function, or a word of some test library. */
const MAY_CHECK = /[=-]>|func|lambda|\) ?[{:]|ssert|xpect|hould|erify|hrows|ejects|raises|plan|pytest|patch/;
const CALLED = /[\w$]+(?=\()/g;

/** Whether there can be anything to read in an expression whose value is used. */
export function mayCheck({ text, type }: SyntaxNode, scope: Scope): boolean {
  if (type === 'identifier') return scope.callee(text, 0) !== undefined;
  if (type.includes('string') || (!text.includes('(') && !text.includes('=>'))) return type === 'lambda';
  return MAY_CHECK.test(text) || (text.match(CALLED) ?? []).some((name) => scope.method(name, 0));
}

/** Reads a function's body, with its parameters standing for `args` where those are known. */
export function enter(callable: Value, frame: Frame, args?: readonly Value[]): void {
  const { shape, node } = callable;
  if (shape?.is !== 'function' || frame.stack.includes(node)) return;
  const scope = callable.scope.inner();
  shape.parameters.forEach((variables, index) => {
    const given = args?.[index];
    for (const { name, part = '', value: fallback } of variables) {
      const value = given?.scope.value(given.node, given.part + part) ?? (args && fallback && scope.value(fallback));
      scope.bind(name, value);
    }
  });
  frame.reading.inlined.add(node);
  walk(shape.body, { ...frame, scope, stack: [...frame.stack, node] });
}

export function readChain(node: SyntaxNode, chain: Chain, outer: Frame, dropped: boolean): void {
  const { scope, reading, test } = outer;
  const [meaning, helper] = identify(node, chain, outer);
  const retried = outer.retried || chain.links.some(({ name, args }) => args && RETRYING_NAME.test(name));
  const frame = guarded(
    { ...outer, retried },
    guardsOf(node, dropped ? ifDropped(meaning, helper) : undefined, meaning, outer),
  );
  const args = chain.links.find((link) => link.args)?.args?.map((arg) => scope.value(arg));
  const known = test.assertions.length;

  // A callback that the helper calls is read there, and not again as an argument.
  for (const arg of chain.links.flatMap((link) => link.args ?? [])) reading.inlined.delete(arg);
  if (helper) inline(helper, node, frame, args);
  if (chain.root && mayCheck(chain.root, scope)) walk(chain.root, frame);
  const inner = guarded(frame, meaning.swallowsFailures ? [guardAt(node, 'catch')] : expectThrow(node, meaning, frame));
  const onRejection = guarded(
    outer,
    meaning.handler && !mustReject(node, chain, outer) ? [ifThrown(meaning.handler)] : [],
  );
  chain.links.forEach((link, index) => {
    for (const arg of link.args?.filter((each) => !isOnlyLookedAt(each, meaning, scope)) ?? []) {
      readArgument(
        arg,
        link,
        chain.links[index - 1]?.node ?? chain.root,
        arg === meaning.handler ? onRejection : inner,
      );
    }
  });

  instruct(node, meaning, frame);
  if (meaning.assertions) addAssertions(frame, node, meaning.assertions);
  else if (meaning.fails) addAssertions(frame, node, [failure(node, frame)]);
  else if (args && !helper && test.assertions.length === known) readUnknownCall(node, chain, frame, dropped);
}

/** What a library makes of a call, and the function of the test code that it runs. */
function identify(node: SyntaxNode, chain: Chain, frame: Frame): [Meaning, Value | undefined] {
  const { reading, scope } = frame;
  const meaning = reading.language.meaning(chain, scope) ?? {};
  const local = localHelper(chain, frame);
  if (local || !reading.follow || meaning.fails) return [meaning, local];
  const isOpaque = meaning.assertions?.every(({ matcher }) => matcher.claim === 'helper') ?? true;
  const name = isOpaque && isWholeStatement(node, scope.file.shapeOf) && chain.links.at(-1)?.name;
  const foreign = name ? reading.follow(name) : undefined;
  return foreign?.shape?.is === 'function' ? [{}, foreign] : [meaning, undefined];
}

/** A function is not called by an assertion that it exists. */
function isOnlyLookedAt(arg: SyntaxNode, { assertions = [] }: Meaning, scope: Scope): boolean {
  const asksPresence = ({ subject, matcher }: RawAssertion) =>
    subject?.node === arg && (matcher.claim === 'truthy' || matcher.implies);
  return assertions.some(asksPresence) && scope.value(arg).resolved.shape?.is === 'function';
}

function instruct({ line, text }: SyntaxNode, { countsAssertions, modifiers, restores }: Meaning, frame: Frame): void {
  if (countsAssertions) frame.reading.counting.add(frame.test);
  if (countsAssertions) frame.test.plannedCount = text.match(/\b\d+\b/)?.[0];
  if (modifiers?.length) addModifiers(frame, modifiers);
  for (const mock of restores && frame.test === frame.owner ? frame.test.modifiers : []) {
    if (restores === true || restores === mock.target) mock.lastLine ??= line;
  }
}

/** Whether the test fails, or never ends, if the handler of a rejection is not called. */
function mustReject(node: SyntaxNode, { links }: Chain, frame: Frame): boolean {
  const failsOnSuccess = ({ name, args }: Link) => {
    const callback = name === 'then' && args?.[0] && frame.scope.value(args[0]).resolved;
    return (
      callback &&
      (callback.shape?.is === 'function' ? failureIn(callback.shape.body, frame) : callback.written.includes('ail'))
    );
  };
  return frame.reading.counting.has(frame.test) || SIGNAL.test(node.text) || links.some(failsOnSuccess);
}

function readUnknownCall(node: SyntaxNode, chain: Chain, frame: Frame, dropped: boolean): void {
  addAssertions(frame, node, unseenCheck(node, chain, frame));
  if (dropped && node.end - node.start < MAX_CALL) frame.test.calls.push(frame.scope.value(node).inlined);
}

/** What is left undone if nothing takes a call's result. */
function ifDropped({ async, isLazy }: Meaning, helper: Value | undefined): Guard['kind'] | undefined {
  if (isLazy || helper?.node.type.startsWith('generator')) return 'uncalled';
  return async || (helper?.shape?.is === 'function' && helper.shape.async) ? 'unawaited' : undefined;
}

function guardsOf(node: SyntaxNode, undone: Guard['kind'] | undefined, meaning: Meaning, frame: Frame): Guard[] {
  const { runsLater, handler, assertions, uncollected } = meaning;
  const guards: Guard[] = [];
  // The test waits for a callback whose assertions it counts, or that says when it is done.
  const isWaitedFor = () => (!assertions && frame.reading.counting.has(frame.test)) || SIGNAL.test(node.text);
  if ((undone === 'unawaited' || runsLater) && !isWaitedFor()) guards.push(guardAt(node, 'unawaited'));
  if (undone === 'uncalled') guards.push(guardAt(node, undone, 'a lazy sequence'));
  if (uncollected) guards.push(guardAt(node, 'uncollected'));
  const callback = handler && frame.scope.value(handler).resolved.shape;
  if (handler && callback?.is === 'function' && swallows(callback.body, callback.parameters[0]?.[0]?.name, frame)) {
    guards.push(guardAt(handler, 'catch', `.catch(${handler.text})`));
  }
  return guards;
}

/** Prepares for the code that a call expects to throw, and returns the guards on its arguments. */
function expectThrow(node: SyntaxNode, { assertions, mustThrow }: Meaning, frame: Frame): Guard[] {
  const thrown = assertions?.find(({ matcher }) => matcher.claim === 'throws' && !matcher.negated);
  if (!thrown) return [];
  const callback = thrown.subject?.resolved.shape;
  // Such a call is as content with a failed assertion inside it.
  const guards = ANY_FAILURE.test(thrown.args[0]?.written ?? 'Error') ? [guardAt(node, 'catch')] : [];
  if (!guards[0]) expectThrowIn(callback?.is === 'function' ? callback.body : mustThrow, frame);
  else if (mustThrow) expectFailureIn(mustThrow, guards[0], frame);
  return guards;
}

/** Go's methods each have their own name for it. */
export function isSelf({ name, node }: Link, { file }: Scope): boolean {
  let method: SyntaxNode | undefined = node;
  while (method && method.type !== 'method_declaration') method = method.parent;
  return name === file.syntax.self || Boolean(method?.field('receiver')?.text.startsWith(`(${name} `));
}

function localHelper({ root, links }: Chain, { scope, stack }: Frame): Value | undefined {
  const [first, second] = links;
  const link = first && !first.args && isSelf(first, scope) ? second : first;
  if (root || !link?.args) return undefined;
  if (link === first) return scope.callee(link.name, link.args.length, stack);
  return scope.method(link.name, link.args.length, stack);
}

export function inline(helper: Value, node: SyntaxNode, frame: Frame, args?: readonly Value[]): void {
  const { test, owner, reading, scope } = frame;
  const depth = (frame.depth ?? 0) + 1;
  if (depth === 1) test.helperWords.push(...calleeWords(node.text), ...new Set(scope.file.words(helper.node)));
  // What a helper does with a callback may differ from call to call.
  const isPlain = !args?.some((arg) => mayCheck(arg.node, arg.scope) && arg.resolved.shape?.is === 'function');
  if (depth > MAX_DEPTH || (isPlain && reading.assertionFree.has(helper.node))) return;
  const countFound = () =>
    test.assertions.length + owner.modifiers.length + reading.tests.length + reading.counting.size;
  const before = countFound();
  const [call = excerptOf(node), innerCall] = [frame.call, frame.call && (frame.innerCall ?? excerptOf(node))];
  const setUp = setUpOf(calleeWords(node.text).at(-1) ?? '', helper);
  const read = () => enter(helper, { ...frame, depth, call, innerCall, setUp }, args);
  if (helper.scope.file === scope.file) read();
  else readForeign(node, frame, read);
  if (isPlain && countFound() === before && !frame.stack.includes(helper.node) && depth < MAX_DEPTH)
    reading.assertionFree.add(helper.node);
}

/** The names of a helper's parameters, if it prepares for a test. */
export function setUpOf(name: string, { shape }: Value): string[] | undefined {
  return shape?.is === 'function' && isSetUpName(name) ? shape.parameters.flat().map((each) => each.name) : undefined;
}

function readArgument(arg: SyntaxNode, { name }: Link, receiver: SyntaxNode | undefined, outer: Frame): void {
  const { scope, reading, test } = outer;
  const value = scope.value(arg);
  if (!mayCheck(arg.type === 'keyword_argument' ? value.bare.node : arg, scope)) return;
  const frame = MAY_NOT_CALL_BACK.test(name) ? { ...outer, inCallbackOf: name } : outer;
  const callback = value.resolved;
  if (callback.shape?.is !== 'function') {
    walk(arg, frame);
  } else if (receiver && ITERATION.test(name)) {
    readEach(scope.value(receiver), frame, (each) => {
      enter(callback, each);
      return [];
    });
  } else if (callback.node !== value.bare.node) {
    // A listener is named again where it is taken off.
    if (reading.handedOn.get(callback.node) !== test) inline(callback, arg, { ...frame, inCallback: true });
    reading.handedOn.set(callback.node, test);
  } else if (!reading.inlined.has(callback.node)) {
    enter(callback, { ...frame, inCallback: true });
  }
}

function failure(node: SyntaxNode, { inHandler }: Frame): RawAssertion {
  // An exception fails the test with or without a `catch` that says so.
  return { matcher: matcherNamed('fail'), args: [], label: excerpt(node.text), incidental: inHandler };
}

/** A call of code that cannot be read here, whose name says that it asserts. */
function unseenCheck(node: SyntaxNode, { links }: Chain, { scope }: Frame): RawAssertion[] {
  const calls = links.filter(({ args }) => args);
  const link =
    calls.find(({ name }) => ASSERTING_NAME.test(name)) ?? calls.find(({ name }) => CHECKING_NAME.test(name));
  if (!link) return [];
  const incidental = !ASSERTING_NAME.test(link.name);
  if (incidental && !isWholeStatement(node, scope.file.shapeOf)) return [];
  const matcher = helperNamed(link.name);
  return [{ matcher, subject: scope.value(node), args: [], label: excerpt(node.text), incidental }];
}

function isWholeStatement({ parent }: SyntaxNode, shapeOf: Scope['file']['shapeOf']): boolean {
  const is = parent && shapeOf(parent)?.is;
  return parent && is === 'wrapper'
    ? isWholeStatement(parent, shapeOf)
    : is === 'statement' || is === 'exit' || is === 'block';
}
