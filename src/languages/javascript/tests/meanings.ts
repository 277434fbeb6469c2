import type { SyntaxNode } from '../../../core/syntax.ts';
import { baseName } from '../../../core/text.ts';
import { oneOf } from '../../../core/words.ts';
import type { Chain, Link, Meaning, Switch } from '../../reader/dialect.ts';
import { matcherNamed } from '../../reader/matchers.ts';
import type { Scope } from '../../reader/scope.ts';
import { classic } from './assert.ts';
import { cypress, query, supertest } from './commands.ts';
import { expectation, fluent } from './expect.ts';
import { isStatement, libraryLinks } from './names.ts';
import { optionSwitches, retrySwitch } from './switches.ts';

/** What tests call the context that their runner gives them. The first kind has assertions of its own. */
const ASSERTING_CONTEXT = oneOf('t t1 t2 tt p plan planner');
const CONTEXT = oneOf('t t1 t2 tt this ctx context test it testInfo task chai');
const EXPECT = oneOf('expect expectTypeOf expectAsync');
/** Assertions wherever they come from, and names that are only when called bare. */
const UNMISTAKABLE = oneOf('equal notEqual strictEqual notStrictEqual deepEqual deepStrictEqual doesNotThrow ifError');
const BARE_ASSERTION = oneOf('ok match throws rejects fail invariant assertEquals assertEqual assertTrue assertFalse');
const REQUEST = oneOf('expect end then catch');
const SKIP = oneOf('skip todo fixme fail');
const FORWARDING = oneOf('done cb callback reject Promise.reject t.end Effect.die Effect.fail');
const TIMER = oneOf('setTimeout setImmediate setInterval queueMicrotask nextTick');
const PROMISED = oneOf('then waitFor step');
const MOCKING = oneOf('vi jest sinon');
const MODULE_MOCK = oneOf('mock doMock unstable_mockModule');
const STUB = /^mock(?:Return|Resolved|Rejected|Implementation)|^(?:returns|resolves|callsFake)$/;

export function meaning(chain: Chain, scope: Scope): Meaning {
  const links = libraryLinks(chain, scope);
  const found = assertion(links, chain.root, scope) ?? instruction(links, scope) ?? {};
  for (const { name, args, node } of links) {
    if (!args) continue;
    found.async ||= PROMISED.test(name) && links[0]?.name !== 'cy';
    found.detaches ||= TIMER.test(name) || (name === 'forEach' && args[0]?.text.startsWith('async'));
    found.muffles ||= name === 'allSettled' && isStatement(node);
    if (name === 'catch') found.handler = args[0];
  }
  return found;
}

function assertion(links: Link[], root: SyntaxNode | undefined, scope: Scope): Meaning | undefined {
  const [head] = links;
  if (!head) return undefined;
  if (head.name === 'cy') return cypress(links, scope);
  const isOfContext = (end: number) =>
    !root && links.slice(0, end).every(({ name, args }) => !args && CONTEXT.test(name));

  const expect = links.findIndex(({ name }) => EXPECT.test(name));
  const isRequest = expect > 0 && links.slice(expect).every(({ name, args }) => args && REQUEST.test(name));
  if (expect >= 0 && !isRequest && isOfContext(expect)) return expectation(links.slice(expect), scope);
  if (expect > 0 && links[expect]?.args) return supertest(links, scope);

  const should = links.findIndex(({ name, args }) => name === 'should' && !args);
  const owner = should >= 0 && (links[should - 1]?.node ?? root);
  if (owner) return fluent(scope.value(owner), head, links.slice(should + 1), scope);

  const index = links.findIndex(({ args }) => args);
  const call = links[index];
  if (!call || root) return query(links, scope);
  // A project's own `expectJSON(x).to.equal(y)`.
  if (call.name.startsWith('expect') && links[index + 1]?.name.startsWith('to')) {
    const subject = call.args?.length === 1 ? call.args[0] : undefined;
    return fluent(scope.value(subject ?? call.node), call, links.slice(index + 1), scope);
  }
  const isWhole =
    index <= 1 && index === links.length - 1 && (isStatement(call.node) || call.name.includes('trictEqual'));
  const isClassic =
    (call.name === 'assert' && isOfContext(index)) ||
    links.some(({ name }, at) => at < index && (name === 'assert' || name === 'should')) ||
    (index === 1 && ASSERTING_CONTEXT.test(head.name) && matcherNamed(call.name).claim !== 'other') ||
    (isWhole &&
      !scope.callee(head.name, 0) &&
      (UNMISTAKABLE.test(call.name) || (index === 0 && BARE_ASSERTION.test(call.name))));
  return isClassic ? classic(call, scope) : query(links, scope);
}

/** What a test tells its runner from inside. */
function instruction(links: Link[], scope: Scope): Meaning | undefined {
  const [head, last] = [links[0], links.at(-1)];
  if (!head || !last?.args) return undefined;
  const { node } = last;
  const name = links.map((link) => link.name).join('.');
  const first = last.args[0] && scope.value(last.args[0]);
  const isOfContext = links.length === 2 && CONTEXT.test(head.name) && !head.args;

  if (name === 'tspl' || (isOfContext && last.name === 'plan')) return { plans: true };
  if (name === 'done.fail' || (name === 'done' && first?.node.type === 'new_expression')) return { fails: true };
  if (first && FORWARDING.test(name)) return { forwards: true };
  if ((isOfContext && SKIP.test(last.name)) || ((name === 'skip' || name === 'pending') && isStatement(node))) {
    const isReason = first?.inlined.startsWith('"') || head.name === 't';
    return { switches: [{ effect: last.name === 'fail' ? 'fails' : 'skip', node, if: isReason ? undefined : first }] };
  }
  if (first && (name === 'this.retries' || name === 'jest.retryTimes')) return { switches: [retrySwitch(node, first)] };
  if (first && (name.endsWith('describe.configure') || name === 'vi.setConfig'))
    return { switches: optionSwitches(first) };
  const mock = MOCKING.test(head.name) && mockIn(links, node, scope);
  return mock ? { switches: [mock] } : undefined;
}

function mockIn(links: Link[], node: SyntaxNode, scope: Scope): Switch | undefined {
  const [library, call] = links;
  const [first, member] = (call?.args ?? []).map((arg) => scope.value(arg));
  if (!library || !call || !first) return undefined;
  if (MODULE_MOCK.test(call.name)) {
    const stem = (path: string) => baseName(path).replace(/[."].*/, '');
    const isOwn = /^(?:import\()?"[.@~]/.test(first.inlined) && stem(first.inlined) === stem(scope.file.source.path);
    return isOwn ? { effect: 'mock', node, text: `${library.name}.${call.name}(${first.node.text})` } : undefined;
  }
  const target = member ? `${first.written}.${member.inlined.slice(1, -1)}(` : `${first.written}(`;
  return links.some(({ name }) => STUB.test(name)) ? { effect: 'mock', node, target } : undefined;
}
