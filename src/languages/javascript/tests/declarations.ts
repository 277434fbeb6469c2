import type { Row } from '../../../core/facts/tests.ts';
import type { SyntaxNode } from '../../../core/syntax.ts';
import type { Chain, Declaration, Link, Switch, Table } from '../../reader/dialect.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import { excerpt } from '../../reader/spelling.ts';
import { libraryLinks, nameChain } from './names.ts';

const TEST = /^(?:[xf]?it|[xf]?test|x?specify)$/;
const SUITE = /^(?:[xf]?describe|suite|x?context)$/;
const HOOK = /^(?:(?:before|after)(?:Each|All)?|setup|teardown|suiteSetup|suiteTeardown)$/;
/** Members of `test` that declare nothing. */
const UTILITY = /^(?:step|use|extend|configure|setTimeout|slow|info|expect|scoped|mock|retries)$/;
const TABLE = /^(?:each|for)$/;
const EFFECTS: Readonly<Record<string, Switch['effect']>> = {
  skip: 'skip',
  todo: 'skip',
  fixme: 'skip',
  skipIf: 'skip',
  runIf: 'skip',
  fails: 'fails',
  failing: 'fails',
  fail: 'fails',
  expectFailure: 'fails',
  only: 'only',
  retry: 'retry',
  retries: 'retry',
};

export function declaration({ shape, scope, node }: Value, inTest: boolean): Declaration | undefined {
  const args = shape?.is === 'chain' ? shape.links.at(-1)?.args : undefined;
  if (shape?.is !== 'chain' || !args?.[0] || node.type !== 'call_expression') return undefined;
  const [links, chosen] = runnerLinks(shape, scope);
  const names = links.map(({ name }) => name);
  const last = names.at(-1) ?? '';
  const values = args.map((arg) => scope.value(arg));
  const [first] = values as [Value];
  const callback = values.findLast((value) => value.resolved.shape?.is === 'function');
  if (HOOK.test(last) && names.length <= 2 && callback && !inTest) return { kind: 'hook', title: last, body: callback };

  const isTitled = /^(?:template_)?string$/.test(first.resolved.node.type);
  const kind = kindOf(links, isTitled, callback !== undefined, inTest);
  if (!kind || names.some((name) => UTILITY.test(name) && name === last) || TABLE.test(last)) return undefined;
  const options = values.filter(({ resolved }) => resolved.node.type === 'object');
  const body = callback ?? values.slice(1).find((value) => !options.includes(value) && value.node.type !== 'number');
  // Playwright's `test.skip(condition, reason)` is a switch, and so is its `test.skip(({ browser }) => …)`.
  const isSwitch = Object.hasOwn(EFFECTS, last) && !isTitled && (!callback || callback === first);
  if (isSwitch || /^(?:skipIf|runIf)$/.test(last) || (inTest && !callback)) return undefined;

  const switches = [...chosen, ...links.flatMap((link) => switchesOf(link, scope)), ...options.flatMap(optionSwitches)];
  if (!body && switches.length === 0) switches.push({ effect: 'skip', node, text: 'the lack of a body' });
  const tables = links.flatMap(({ name, args = [] }) => (TABLE.test(name) && args[0] ? [tableOf(args[0], scope)] : []));
  const callable = callback?.resolved.shape;
  const waits =
    callable?.is === 'function' && /^(?:done|cb|callback)$/.test(callable.parameters.at(-1)?.[0]?.name ?? '');
  return {
    kind,
    title: first === callback ? '' : titleOf(first),
    body,
    switches,
    tables,
    waits,
    line: lineOf(first, node),
  };
}

function kindOf(links: Link[], isTitled: boolean, hasCallback: boolean, inTest: boolean) {
  const [head, second] = links.map(({ name }) => name) as [string, string?];
  const isDeclaring = TEST.test(head) || SUITE.test(head);
  if (isDeclaring) {
    // `test(input, output)` is someone's helper.
    if (!hasCallback && !isTitled) return undefined;
    return links.some(({ name }) => SUITE.test(name)) ? 'suite' : 'test';
  }
  if (!isTitled || !hasCallback) return undefined;
  if (second && TEST.test(second) && !links[0]?.args) return 'test';
  // A project's own kind of test, made elsewhere with `test.extend`.
  return !inTest && /^(?:test|it)[A-Z]|[a-z](?:Test|It)$/.test(head) ? 'test' : undefined;
}

/** The links of a call, seen through `(supported ? it : it.skip)`, and the switches that such a choice makes. */
function runnerLinks(chain: Chain, scope: Scope): [Link[], Switch[]] {
  const [first, ...rest] = chain.links;
  const head = chain.root ? scope.value(chain.root) : first && scope.lookUp(first.name).at(-1);
  const choice = head?.resolved;
  if (choice?.shape?.is !== 'branch') {
    const isLocal = choice?.shape?.is === 'function' || chain.root;
    return [isLocal ? [] : libraryLinks(chain, scope), []];
  }
  const [yes = [], no = []] = [choice.shape.yes, choice.shape.no].map((node) => {
    const arm = node && (scope.file.shapeOf(node) ?? nameChain(node));
    return arm?.is === 'chain' ? libraryLinks(arm, choice.scope) : [];
  });
  const isOff = (links: Link[]) => links.length === 0 || links.some((link) => switchesOf(link, scope).length > 0);
  const condition = choice.scope.value(choice.shape.condition);
  const when = isOff(yes) ? { if: condition } : { unless: condition };
  const switches: Switch[] =
    isOff(yes) || isOff(no)
      ? [{ effect: 'skip', node: first?.node ?? choice.node, text: choice.node.text, ...when }]
      : [];
  const own = chain.root && first?.name ? chain.links : rest;
  return [[...(isOff(yes) ? no : yes), ...own], switches];
}

function switchesOf({ name, args, node }: Link, scope: Scope): Switch[] {
  if (/^[xf]/.test(name) && (TEST.test(name) || SUITE.test(name))) {
    return [{ effect: name.startsWith('x') ? 'skip' : 'only', node, text: name }];
  }
  const effect = Object.hasOwn(EFFECTS, name) && EFFECTS[name];
  if (!effect) return [];
  const condition = name.endsWith('If') && args?.[0];
  if (!condition) return [{ effect, node, text: `.${name}` }];
  return [
    { effect, node, text: `.${name}(${condition.text})`, [name === 'runIf' ? 'unless' : 'if']: scope.value(condition) },
  ];
}

/** The switches in `{ skip: isWindows, retry: 3 }`. */
export function optionSwitches(options: Value): Switch[] {
  const { node: object, scope } = options.resolved;
  return object.children.flatMap((node): Switch[] => {
    const name = (node.field('key') ?? node).text.replace(/['"]/g, '');
    const effect = Object.hasOwn(EFFECTS, name) && EFFECTS[name];
    if (!effect) return [];
    const value = scope.value(node.field('value') ?? node);
    const text = `{ ${node.text} }`;
    return [effect === 'retry' ? retrySwitch(node, value, text) : { effect, node, text, if: value }];
  });
}

export function retrySwitch(node: SyntaxNode, count: Value, text?: string): Switch {
  const times = Number(count.inlined);
  return { effect: 'retry', node, text, count: Number.isNaN(times) ? 1 : times };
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

function tableOf(node: SyntaxNode, scope: Scope): Table {
  if (node.type !== 'template_string') return scope.value(node);
  const lines = node.text.split('\n').map((text, index): Row => {
    const values = scope.file.spell(text.replaceAll('`', '').replaceAll('${', '{'));
    return { line: node.line + index, text: excerpt(text), values };
  });
  return lines.filter(({ text }) => text.includes('${'));
}
