import type { SyntaxNode } from '../../../core/syntax.ts';
import { baseName } from '../../../core/text.ts';
import type { Chain, Link, Meaning, Switch } from '../../reader/dialect.ts';
import { matcherNamed } from '../../reader/matchers.ts';
import type { Scope } from '../../reader/scope.ts';
import { excerpt } from '../../reader/spelling.ts';
import { classic, cypress, fluent, supertest } from './assertions.ts';
import { optionSwitches, retrySwitch } from './declarations.ts';
import { libraryLinks } from './names.ts';

/** What tests call the context that their runner gives them. */
const CONTEXT = /^(?:t\d?|tt|p|plan|this|ctx|context|test|it|testInfo|task)$/;
const EXPECT = /^(?:expect|expectTypeOf|expectAsync)$/;
const TIMER = /^(?:setTimeout|setImmediate|setInterval|queueMicrotask|nextTick)$/;
const PROMISED = /^(?:then|waitFor|step)$/;
const QUERY = /^(?:get|find)(?:All)?By[A-Z]/;
const STUB = /^mock(?:Return|Resolved|Rejected|Implementation)|^(?:returns|resolves|callsFake)$/;

export function meaning(chain: Chain, scope: Scope): Meaning | undefined {
  const links = libraryLinks(chain, scope);
  const found = assertion(links, chain.root, scope) ?? instruction(links, scope);
  const last = links.at(-1);
  if (!last?.args) return found;
  const isAsyncLoop = last.name === 'forEach' && last.args[0]?.text.startsWith('async');
  return {
    ...found,
    async: found?.async || links.some(({ name, args }) => args && PROMISED.test(name) && links[0]?.name !== 'cy'),
    detaches: TIMER.test(last.name) || isAsyncLoop,
    handler: last.name === 'catch' ? last.args[0] : undefined,
  };
}

function assertion(links: Link[], root: SyntaxNode | undefined, scope: Scope): Meaning | undefined {
  const [head, second] = links;
  if (!head) return undefined;
  if (head.name === 'cy') return cypress(links, scope);

  const start = links.findIndex(({ name }) => EXPECT.test(name));
  if (
    start >= 0 &&
    !root &&
    links.slice(0, start).every(({ name, args }) => !args && (CONTEXT.test(name) || name === 'chai'))
  ) {
    return expectation(links.slice(start), scope);
  }
  if (start > 0 && links[start]?.args && (links[start - 1]?.args || scope.lookUp(head.name).length > 0))
    return supertest(links, scope);

  const should = links.findIndex(({ name, args }) => name === 'should' && !args);
  const owner = links[should - 1]?.node ?? root;
  if (should >= 0 && owner) return fluent(scope.value(owner), head, links.slice(should + 1), scope);

  const called = links.findIndex(({ args }) => args);
  const call = links[called];
  if (!call || root) return undefined;
  const qualifiers = links.slice(0, called).map(({ name }) => name);
  if (call.name === 'assert' && qualifiers.every((name) => CONTEXT.test(name))) return classic(call, scope);
  if (qualifiers.includes('assert') || head.name === 'should') return classic(call, scope);
  const isKnown = call.name !== '' && matcherNamed(call.name).claim !== 'other';
  if (call === second && /^(?:t\d?|tt|p|plan)$/.test(head.name) && isKnown) return classic(call, scope);
  const isBare = call === head && scope.lookUp(head.name).length === 0;
  if (isBare && isKnown && /^assert[A-Z]|^(?:deep|strict|notDeep|notStrict)\w*Equal$|^(?:fail|throws)$/.test(head.name))
    return classic(call, scope);

  // Testing Library's queries throw unless they find something.
  const last = links.at(-1);
  if (!last?.args || !QUERY.test(last.name) || !isStatement(last.node) || head.name === 'page') return undefined;
  const statement = {
    matcher: matcherNamed('exist'),
    subject: scope.value(last.node),
    args: [],
    label: excerpt(last.node.text),
  };
  return { statements: [statement], async: last.name.startsWith('find') };
}

function isStatement({ parent }: SyntaxNode): boolean {
  return parent?.type === 'await_expression' ? isStatement(parent) : parent?.type === 'expression_statement';
}

function expectation(links: Link[], scope: Scope): Meaning | undefined {
  const index = links.findIndex(({ args }) => args);
  const start = links[index];
  if (!start) return undefined;
  if (/^(?:assertions|hasAssertions)$/.test(start.name)) return { plans: true };
  if (/^(?:fail|unreachable)$/.test(start.name)) return { fails: true };
  if (index > 0 && !/^(?:soft|poll|element)$/.test(start.name)) return {};
  const rest = links.slice(index + 1);
  // An expectation that is kept in a variable gets its matcher later.
  if (rest.length === 0 && !isStatement(start.node)) return {};
  const subject = start.args?.[0] ?? start.types;
  const found = fluent(subject && scope.value(subject), start, rest, scope);
  const isOfType = start.name === 'expectTypeOf' || rest[0]?.name === 'type';
  // A type is checked by the compiler, whatever the value.
  if (isOfType) for (const statement of found.statements ?? []) statement.part = `${statement.part ?? ''}:type`;
  return found;
}

/** What a test tells its runner from inside. */
function instruction(links: Link[], scope: Scope): Meaning | undefined {
  const [head] = links;
  const last = links.at(-1);
  if (!head || !last?.args) return undefined;
  const { node } = last;
  const name = links.map((link) => link.name).join('.');
  const [first] = last.args.map((arg) => scope.value(arg));
  const isOfContext = links.length === 2 && CONTEXT.test(head.name) && !head.args;

  if (name === 'tspl' || (isOfContext && last.name === 'plan')) return { plans: true };
  if (name === 'done.fail' || (name === 'done' && first?.node.type === 'new_expression')) return { fails: true };
  if (
    (isOfContext && /^(?:skip|todo|fixme|fail)$/.test(last.name)) ||
    (/^(?:skip|pending)$/.test(name) && isStatement(node))
  ) {
    const isReason = !first || /^"/.test(first.inlined) || head.name === 't';
    return { switches: [{ effect: last.name === 'fail' ? 'fails' : 'skip', node, if: isReason ? undefined : first }] };
  }
  if (!first) return undefined;
  if (/^(?:this\.retries|jest\.retryTimes)$/.test(name)) return { switches: [retrySwitch(node, first)] };
  if (/describe\.configure$|^vi\.setConfig$/.test(name)) return { switches: optionSwitches(first) };
  const mock = mockIn(links, scope);
  return mock && { switches: [mock] };
}

function mockIn(links: Link[], scope: Scope): Switch | undefined {
  const [head, second] = links;
  const node = links.at(-1)?.node;
  const [first, member] = (second?.args ?? []).map((arg) => scope.value(arg));
  if (!head || !second || !first || !node || !/^(?:vi|jest|sinon)$/.test(head.name)) return undefined;
  if (/^(?:mock|doMock|unstable_mockModule)$/.test(second.name)) {
    const stem = (path: string) => baseName(path).replace(/[."].*/, '');
    const isOwn = /^(?:import\()?"[.@~]/.test(first.inlined) && stem(first.inlined) === stem(scope.file.source.path);
    return isOwn ? { effect: 'mock', node, text: `${head.name}.${second.name}(${first.node.text})` } : undefined;
  }
  if (!links.some(({ name }) => STUB.test(name))) return undefined;
  return {
    effect: 'mock',
    node,
    target: member ? `${first.written}.${member.inlined.slice(1, -1)}(` : `${first.written}(`,
  };
}
