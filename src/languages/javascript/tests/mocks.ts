import { baseName } from '../../../core/text.ts';
import { oneOf } from '../../../core/words.ts';
import { replacement } from '../../reader/origins.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Link } from '../../reader/shapes.ts';
import type { Meaning, RawModifier } from '../../reader/test-language.ts';
import { importsOf } from './names.ts';

const LIBRARY = oneOf('vi jest sinon sandbox mock t');
const MODULE_MOCK = oneOf('mock doMock unstable_mockModule module');
const SPY = oneOf('spyOn stub mocked method replace');
const STUB =
  /^mock(?:Return|Resolved|Rejected|Implementation)|^(?:returns|resolves|callsFake)$|^(?:returnValue|callFake)$/;
const RESTORE = oneOf('mockRestore restore restoreAllMocks restoreAll');

/** What a call puts a stand-in in the place of. */
export function mocking(links: readonly Link[], scope: Scope): Meaning | undefined {
  const [head, last] = [links[0], links.at(-1)];
  const call = links.find(({ args }) => args);
  if (!head || !last || !call?.args) return undefined;
  if (RESTORE.test(last.name)) return { restores: true };
  const [first, member, standIn] = call.args.map((arg) => scope.value(arg));
  const mock = (target: string): RawModifier[] => [{ effect: 'mock', node: last.node, target }];
  if (call.name === '=') return replacement(last.node, first, member);
  if (member && call.name === 'defineProperty')
    return { modifiers: mock(`${first?.written}.${member.inlined.slice(1, -1)}(`) };
  if (!first || !(LIBRARY.test(head.name) || head.name === 'spyOn')) return undefined;
  if (MODULE_MOCK.test(call.name)) return { modifiers: moduleMocks(call, first) };
  const isStubbed = SPY.test(call.name) && (standIn || links.some(({ name }) => STUB.test(name)));
  const target = member ? `${first.written}.${member.inlined.slice(1, -1)}(` : `${first.written}(`;
  return isStubbed ? { modifiers: mock(target) } : undefined;
}

function moduleMocks({ node, args = [] }: Link, specifier: Value): RawModifier[] {
  const path = /^(?:import\()?"([.@~][^"]*)"/.exec(specifier.inlined)?.[1];
  if (!path) return [];
  const { file } = specifier.scope;
  const stem = (name: string) => baseName(name).replace(/\..*/, '');
  const text = `${node.field('function')?.text}(${specifier.node.text})`;
  if (stem(path) === stem(file.source.path)) return [{ effect: 'mock', node, text }];
  // A factory that spreads the real module replaces only what it names.
  const factory = args[1]?.text ?? '';
  const replaces = (name: string) =>
    factory.includes('...') || factory.includes('spy') ? factory.includes(name) : true;
  const names = [...importsOf(file)].filter(([, { from, name }]) => from === path && replaces(name));
  const keys = factory.match(/[\w$]+(?=: |\(\w*\) \{)/g) ?? [];
  const members = factory ? keys.map((key) => `${stem(path)}.${key}`) : [`${stem(path)}.*`];
  const targets = names.length > 0 ? names.map(([local]) => local) : members;
  return targets.map((name) => ({ effect: 'mock', node, text, target: `${name}(` }));
}
