import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf } from '../../../core/words.ts';
import { matcherNamed } from '../../reader/matchers.ts';
import type { Scope, TestFile, Value } from '../../reader/scope.ts';
import type { Chain, Link } from '../../reader/shapes.ts';
import type { Meaning, RawModifier } from '../../reader/test-language.ts';
import { classic } from './assert.ts';
import { cypress, query, supertest } from './commands.ts';
import { isSkippedStep } from './declarations.ts';
import { expectation, fluent } from './expect.ts';
import { mocking } from './mocks.ts';
import { optionModifiers, retryModifier } from './modifiers.ts';
import { isContextParameter, isStatement, libraryLinks } from './names.ts';
import { typeFunction } from './types.ts';

/** What tests call the context that their runner gives them. The first kind has assertions of its own. */
const ASSERTING_CONTEXT = oneOf('t t1 t2 tt p plan planner');
const CONTEXT = oneOf('t t1 t2 tt this ctx context test it testInfo task chai');
const EXPECT = oneOf('expect expectTypeOf expectAsync');
/** Assertions wherever they come from, and names that are only when called bare. */
const UNMISTAKABLE = oneOf('equal notEqual strictEqual notStrictEqual deepEqual deepStrictEqual doesNotThrow ifError');
const BARE_ASSERTION = oneOf('ok match throws rejects fail invariant assertEquals assertEqual assertTrue assertFalse');
const REQUEST = oneOf('expect end then catch');
const SKIP = oneOf('skip todo fixme fail');
const BARE_SKIP = oneOf('skip pending');
const FORWARDING = oneOf('done cb callback reject Promise.reject t.end Effect.die Effect.fail');
const TIMER = oneOf('setTimeout setImmediate setInterval queueMicrotask nextTick');
/** None of these fails because one of its promises does, or not for sure. */
const SETTLING = oneOf('allSettled any');
const PROMISED = oneOf('then waitFor step');

export function meaning(chain: Chain, scope: Scope): Meaning {
  const links = libraryLinks(chain, scope);
  const found = assertion(links, chain.root, scope) ?? instruction(links, scope) ?? mocking(links, scope) ?? {};
  found.async ||= chain.root?.text.startsWith('(async');
  found.handler = links.flatMap(handlerIn).at(-1);
  for (const { name, args, node } of links) {
    if (!args) continue;
    found.async ||= PROMISED.test(name) && links[0]?.name !== 'cy';
    found.runsLater ||=
      TIMER.test(name) ||
      ((name === 'forEach' || (name === 'map' && isStatement(node))) && args[0]?.text.startsWith('async'));
    found.swallowsFailures ||=
      (SETTLING.test(name) || (name === 'race' && node.text.includes('Promise.resolve('))) && isStatement(node);
  }
  return found;
}

function handlerIn({ name, args = [] }: Link): SyntaxNode[] {
  if (name === 'then') return args.slice(1, 2);
  return name === 'catch' ? args.slice(0, 1) : [];
}

function assertion(links: Link[], root: SyntaxNode | undefined, scope: Scope): Meaning | undefined {
  const [head] = links;
  if (!head || isShadowed(head, scope)) return undefined;
  if (head.name === 'cy') return cypress(links, scope);
  const expect = links.findIndex(({ name }) => EXPECT.test(name));
  const isRequest = expect > 0 && links.slice(expect).every(({ name, args }) => args && REQUEST.test(name));
  if (expect >= 0 && !isRequest && !root && isContext(links.slice(0, expect)))
    return expectation(links.slice(expect), scope);
  if (expect > 0 && links[expect]?.args && head.name !== 'assert') return supertest(links, scope);

  const should = links.findIndex(({ name, args }) => name === 'should' && !args);
  const owner = should >= 0 && (links[should - 1]?.node ?? root);
  if (owner) return fluent(scope.value(owner), head, links.slice(should + 1), scope);
  return (root ? undefined : assertingCall(links, scope)) ?? query(links, scope);
}

/** A local `expect` that uses no library checks nothing, whatever is called on it. */
function isShadowed({ name }: Link, scope: Scope): boolean {
  const local = name === 'expect' ? scope.callee(name, 1) : undefined;
  return local !== undefined && !/xpect|ssert|throw/.test(local.node.field('body')?.text ?? '');
}

const isContext = (links: readonly Link[]) => links.every(({ name, args }) => !args && CONTEXT.test(name));

function assertingCall(links: Link[], scope: Scope): Meaning | undefined {
  const index = links.findIndex(({ args }) => args);
  const [owners, call, rest] = [links.slice(0, index), links[index], links.slice(index + 1)];
  if (!call) return undefined;
  // A project's own `expectJSON(x).to.equal(y)`.
  if (call.name.startsWith('expect') && rest[0]?.name.startsWith('to')) {
    const subject = call.args?.length === 1 ? call.args[0] : undefined;
    return fluent(scope.value(subject ?? call.node), call, rest, scope);
  }
  return (
    typeFunction(call, scope) ?? (isClassic(owners, call, rest.length === 0, scope) ? classic(call, scope) : undefined)
  );
}

function isClassic(owners: Link[], { name, node }: Link, isLast: boolean, scope: Scope): boolean {
  const [owner, second] = owners;
  if (name === 'assert' || name === 'expect') return name === 'assert' && isContext(owners);
  if (owners.some((link) => link.name === 'assert' || link.name === 'should')) return true;
  if (second) return false;
  if (matcherNamed(name).claim !== 'other' && hasAssertions(owner, name, scope)) return true;
  const isKnown = UNMISTAKABLE.test(name) || (!owner && BARE_ASSERTION.test(name));
  const isWhole = isLast && (isStatement(node) || name.includes('trictEqual'));
  return isKnown && isWhole && !scope.callee(owner?.name ?? name, 0);
}

/** The context of tap, tape and AVA has assertions, and so has Deno's standard library. */
function hasAssertions(owner: Link | undefined, name: string, { file }: Scope): boolean {
  // Elsewhere these compare dates.
  if (name === 'before' || name === 'after') return false;
  if (!owner) return name.startsWith('assert') && (file.mentions('@std/assert') || file.mentions('deno.land/std'));
  return (
    ASSERTING_CONTEXT.test(owner.name) ||
    (name !== 'fail' && isContextParameter(owner) && /['"](?:tape?|ava)['"]/.test(file.source.folded))
  );
}

/** What a test tells its runner from inside. */
function instruction(links: Link[], scope: Scope): Meaning | undefined {
  const last = links.at(-1);
  if (!last?.args) return undefined;
  const name = links.map((link) => link.name).join('.');
  const first = last.args[0] && scope.value(last.args[0]);
  if (name === 'tspl' || name === 'assert.expect' || (last.name === 'plan' && isOnContext(links)))
    return { countsAssertions: true };
  if (name === 'done.fail') return { fails: true };
  if (first && FORWARDING.test(name))
    return { forwards: true, fails: name === 'done' && first.node.type === 'new_expression' };
  if (skips(links, last, scope)) return { modifiers: [skipAt(last, first, name)] };
  const modifiers = first && settingIn(name, last.node, first);
  return modifiers && { modifiers };
}

function skips(links: Link[], { name, node }: Link, { file }: Scope): boolean {
  // It may have been taken out of the context under another name.
  if (links.length === 1) return isStatement(node) && (BARE_SKIP.test(name) || isRenamedSkip(name, file));
  return SKIP.test(name) && (isOnContext(links) || isSkippedStep(links) || isSkippedAssertion(links));
}

function isRenamedSkip(name: string, { mentions }: TestFile): boolean {
  const forms = [`skip: ${name} }`, `skip: ${name},`, `${name} = ctx.skip`, `${name} = context.skip`];
  return mentions('skip') && forms.some(mentions);
}

/** AVA's `t.is.skip(a, b)`. */
const isSkippedAssertion = ([owner, matcher]: Link[]) =>
  owner?.name === 't' && matcherNamed(matcher?.name ?? '').claim !== 'other';

/** `t.skip()` under whatever name the test gives `t`, and Playwright's `test.info().skip()`. */
function isOnContext([owner, second, ...rest]: Link[]): boolean {
  if (!owner || !second || owner.args) return false;
  if (rest.length > 0) return rest.length === 1 && owner.name === 'test' && second.name === 'info';
  return CONTEXT.test(owner.name) || isContextParameter(owner);
}

function skipAt({ name, node }: Link, first: Value | undefined, callee: string): RawModifier {
  const isReason = first?.inlined.startsWith('"') || callee.startsWith('t.') || callee.endsWith('.step.skip');
  return { effect: name === 'fail' ? 'fails' : 'skip', node, if: isReason ? undefined : first };
}

function settingIn(name: string, node: SyntaxNode, value: Value): RawModifier[] | undefined {
  if (name === 'this.retries' || name === 'jest.retryTimes') return [retryModifier(node, value)];
  return name.endsWith('describe.configure') || name === 'vi.setConfig' ? optionModifiers(value) : undefined;
}
