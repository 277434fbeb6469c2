import type { Row } from '../../../core/facts/tests.ts';
import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf } from '../../../core/words.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Chain, Link } from '../../reader/shapes.ts';
import { excerpt } from '../../reader/spelling.ts';
import type { Declaration, RawModifier, Table } from '../../reader/test-language.ts';
import { effectOf, linkModifiers, optionModifiers } from './modifiers.ts';
import { chainOf, libraryLinks } from './names.ts';

const TEST = oneOf('it xit fit test xtest ftest specify xspecify');
const SUITE = oneOf('describe xdescribe fdescribe suite context xcontext');
const HOOK = oneOf('before after beforeEach afterEach beforeAll afterAll setup teardown suiteSetup suiteTeardown');
/** Members of `test` whose call declares nothing, or nothing yet. */
const UTILITY = oneOf(
  'step use extend configure setTimeout slow info expect scoped mock retries each for skipIf runIf todoIf failingIf macro',
);
/** tap's and QUnit's `t.skip(title, body)`. */
const OWNER = oneOf('t tap QUnit');
const TITLE = oneOf('string template_string');
/** A project's own kind of test, made elsewhere with `test.extend`. */
const EXTENDED = /^(?:test|it)[A-Z]|[a-z](?:Test|It)$/;

export function declaration({ shape, scope, node }: Value, inTest: boolean): Declaration | undefined {
  if (node.type !== 'call_expression' || shape?.is !== 'chain') return undefined;
  const [links, chosen] = runnerLinks(shape, scope);
  const { name = '', args = [] } = links.at(-1) ?? {};
  const kind = kindOf(links, inTest, scope);
  const values = kind ? argumentsOf(args, scope) : [];
  const [first] = values;
  if (
    !kind ||
    !first ||
    (UTILITY.test(name) && !OWNER.test(links[0]?.name)) ||
    links[1]?.name === 'expect' ||
    isSkippedStep(links)
  )
    return undefined;
  const callback = values.findLast((value) => value.resolved.shape?.is === 'function');
  if (kind === 'hook') return callback && { kind, title: name, body: callback };
  if (!isDeclaring(links, first, callback, inTest)) return undefined;

  const options = values.filter(({ resolved }) => resolved.node.type === 'object');
  const body = callback ?? values.slice(1).find((value) => !options.includes(value) && value.node.type !== 'number');
  const modifiers = [...chosen, ...linkModifiers(links, scope), ...options.flatMap(optionModifiers)];
  if (!body && modifiers.length === 0) modifiers.push({ effect: 'skip', node, text: 'the lack of a body' });
  return {
    kind,
    title: first === callback ? (first.node.field('name')?.text ?? '') : titleOf(first),
    line: lineOf(first, node),
    body,
    modifiers,
    tables: links.flatMap((link) => tablesOf(link, scope)),
  };
}

/** Deno's `test({ name, fn, ignore })` as a title, options and a body. */
function argumentsOf(args: readonly SyntaxNode[], scope: Scope): Value[] {
  const values = args.map((arg) => scope.value(arg));
  const members = args[0]?.type === 'object' ? args[0].children : [];
  const [title, body] = ['name', 'fn'].map((key) => {
    const member = members.find((each) => (each.field('key') ?? each.field('name'))?.text === key);
    return member ? [scope.value(member.field('value') ?? member)] : [];
  });
  return [title ?? [], values, body ?? []].flat();
}

export const isSkippedStep = (links: readonly Link[]) => links[1]?.name === 'step' && links[2]?.name === 'skip';

/** Playwright's `test.skip(condition, reason)` is a modifier, and `test(input, output)` someone's helper. */
function isDeclaring(links: readonly Link[], first: Value, callback: Value | undefined, inTest: boolean): boolean {
  const name = links.at(-1)?.name ?? '';
  const isTitled = TITLE.test(first.resolved.node.type);
  if (effectOf(name) && !isTitled && callback === first) return false;
  const isKnown = TEST.test(links[0]?.name) || SUITE.test(links[0]?.name);
  const hasBody = callback !== undefined;
  // Runners put only modifiers so far down a chain: `it.socket.on('close', listener)` is about some other `it`.
  const isRunners = links.length <= 2 || name === '' || effectOf(name) !== undefined;
  return isKnown && !inTest ? hasBody || (isTitled && isRunners) : hasBody && (isTitled || TEST.test(name));
}

function kindOf(links: readonly Link[], inTest: boolean, scope: Scope): Declaration['kind'] | undefined {
  const [head, second] = links;
  if (!head) return undefined;
  if (isHook(links)) return inTest ? undefined : 'hook';
  if (TEST.test(head.name) || SUITE.test(head.name))
    return links.some(({ name }) => SUITE.test(name)) ? 'suite' : 'test';
  if (head.name === 'QUnit' && second?.name === 'module') return 'suite';
  return isSubtest(head, second?.name ?? '', scope) || (!inTest && EXTENDED.test(head.name)) ? 'test' : undefined;
}

function isSubtest(owner: Link, name: string, { file }: Scope): boolean {
  if (owner.args || !OWNER.test(owner.name)) return !owner.args && TEST.test(name);
  return name === 'step' ? file.mentions('Deno.') : TEST.test(name) || effectOf(name) !== undefined;
}

/** Also AVA's `test.serial.afterEach.always`. */
function isHook(links: readonly Link[]): boolean {
  const names = links.map(({ name }) => name).filter((name) => name !== 'serial' && name !== 'always');
  return names.length <= (links[0]?.name === 'Deno' ? 3 : 2) && HOOK.test(names.at(-1));
}

/** The links of a call, seen through `(supported ? it : it.skip)`, and the modifiers that such a choice makes. */
function runnerLinks(chain: Chain, scope: Scope): [Link[], RawModifier[]] {
  const [first, ...rest] = chain.links;
  const head = (chain.root ? scope.value(chain.root) : first && scope.lookUp(first.name).at(-1))?.resolved;
  if (!first || head?.shape?.is !== 'branch') {
    return [chain.root || head?.shape?.is === 'function' ? [] : libraryLinks(chain, scope), []];
  }
  const [yes = [], no = []] = [head.shape.yes, head.shape.no].map((node) => {
    const arm = node && chainOf(head.scope.value(node));
    return arm ? libraryLinks(arm, head.scope) : [];
  });
  const isOff = (links: Link[]) => links.length === 0 || linkModifiers(links, scope).length > 0;
  const condition = head.scope.value(head.shape.condition);
  const when = isOff(yes) ? { if: condition } : { unless: condition };
  const skip: RawModifier = { effect: 'skip', node: first.node, text: head.node.text, ...when };
  const own = chain.root && first.name ? chain.links : [{ ...first, name: '' }, ...rest];
  return [[...(isOff(yes) ? no : yes), ...own], isOff(yes) || isOff(no) ? [skip] : []];
}

function titleOf(value: Value): string {
  const title = value.inlined;
  return title.startsWith('"') && title.endsWith('"') ? title.slice(1, -1).replaceAll('\\"', '"') : title;
}

/** A test that a helper declares stands where it is given its title. */
function lineOf(title: Value, node: SyntaxNode): number {
  const given = title.resolved.node;
  return given !== title.node && given.parent?.type === 'arguments' ? given.line : node.line;
}

function tablesOf({ name, args: [table] = [] }: Link, scope: Scope): Table[] {
  if (!table || (name !== 'each' && name !== 'for')) return [];
  if (table.type !== 'template_string') return [scope.value(table)];
  const lines = table.text.split('\n').map((text, index): Row => {
    const values = scope.file.spell(text.replaceAll('`', '').replaceAll('${', '{'));
    return { line: table.line + index, text: excerpt(text), values };
  });
  return [lines.filter(({ text }) => text.includes('${'))];
}
