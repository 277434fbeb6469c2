import { oneOf } from '../../../core/words.ts';
import { itemsOf, rowOf } from '../../reader/frame.ts';
import { matcherNamed, NO_MATCHER } from '../../reader/matchers.ts';
import { anyOf } from '../../reader/predicates.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Chain, Link } from '../../reader/shapes.ts';
import { excerpt } from '../../reader/spelling.ts';
import type { Declaration, Meaning, RawAssertion, RawModifier } from '../../reader/test-language.ts';

/** `F` focuses, and `P` or `X` sets aside. */
const NODE = /^([FPX]?)(Describe|Context|When|DescribeTableSubtree|It|Specify|DescribeTable|Entry)$/;
const TEST = oneOf('It Specify DescribeTable');
const HOOK = /^(?:Just|Synchronized)?(?:Before|After)(?:Each|All|Suite)$/;
const START = oneOf('Expect Ω ExpectWithOffset Eventually EventuallyWithOffset Consistently ConsistentlyWithOffset');
const VERB = oneOf('To ToNot NotTo Should ShouldNot');

/** Gomega's names that the shared vocabulary knows under another. */
const ALIASES: Readonly<Record<string, string>> = {
  BeEquivalentTo: 'equal',
  BeComparableTo: 'equal',
  BeIdenticalTo: 'equal',
  BeTrueBecause: 'true',
  BeFalseBecause: 'false',
  HaveOccurred: 'notNil',
  Succeed: 'nil',
  MatchError: 'equal',
  MatchErrorStrictly: 'equal',
  MatchJSON: 'equal',
  MatchXML: 'equal',
  MatchYAML: 'equal',
  MatchRegexp: 'match',
  ContainSubstring: 'contain',
  HavePrefix: 'startsWith',
  HaveSuffix: 'endsWith',
  ContainElement: 'contain',
  ContainElements: 'contains',
  HaveKeyWithValue: 'entry',
  BeElementOf: 'isAnyOf',
  ConsistOf: 'containsExactlyInAnyOrder',
  HaveExactElements: 'containsExactly',
  BeAssignableToTypeOf: 'instanceOf',
  Panic: 'panics',
  PanicWith: 'panics',
  '"=="': 'equal',
  '"~"': 'closeTo',
  '">"': 'above',
  '">="': 'atLeast',
  '"<"': 'below',
  '"<="': 'atMost',
};

/** A call of a function that may have been imported with a dot. */
function callOf({ resolved: { shape, scope } }: Value): { name: string; args: Value[] } {
  const { name = '', args = [] } = (shape?.is === 'chain' && shape.links.at(-1)) || {};
  return { name, args: args.map((arg) => scope.value(arg)) };
}

export function ginkgoDeclaration({ links }: Chain, scope: Scope): Declaration | undefined {
  const call = links.at(-1);
  if (!call?.args || links.length > 2 || !scope.file.mentions('ginkgo')) return undefined;
  const args = call.args.map((arg) => scope.value(arg));
  const body = args.find(({ resolved }) => resolved.shape?.is === 'function');
  if (HOOK.test(call.name)) return { kind: 'hook', title: call.name, body };
  const type = NODE.exec(call.name)?.[2];
  if (!type || type === 'Entry') return undefined;

  const entries = args.flatMap((arg) => itemsOf(arg) ?? arg).filter((arg) => callOf(arg).name.endsWith('Entry'));
  const ofEntries = entries.map(modifiersOf);
  // An entry that is set aside checks nothing: it counts as absent.
  const rows = entries.filter((_, index) => !ofEntries[index]?.some(({ effect }) => effect === 'skip')).map(entryRow);
  const modifiers = [
    ...modifiersOf(scope.value(call.node)),
    ...ofEntries.flat().filter(({ effect }) => effect === 'only'),
  ];
  if (!body && modifiers.length === 0) modifiers.push({ effect: 'skip', node: call.node, text: 'the lack of a body' });
  const title = args[0]?.inlined.replace(/^"|"$/g, '') ?? '';
  return { kind: TEST.test(type) ? 'test' : 'suite', title, body, modifiers, tables: entries.length > 0 ? [rows] : [] };
}

function entryRow(entry: Value) {
  const cells = callOf(entry)
    .args.slice(1)
    .filter(({ written }) => written !== 'Focus');
  return { ...rowOf(entry), values: cells.map(({ inlined }) => inlined).join() };
}

/** From the prefix of a node's name, and from the decorators among its arguments. */
function modifiersOf(node: Value): RawModifier[] {
  const { name, args } = callOf(node);
  const prefix = NODE.exec(name)?.[1];
  const own: RawModifier[] = prefix ? [{ effect: prefix === 'F' ? 'only' : 'skip', node: node.node, text: name }] : [];
  return own.concat(args.flatMap(decorator));
}

function decorator(value: Value): RawModifier[] {
  const { node } = value;
  const name = node.type === 'func_literal' ? '' : node.text.replace('ginkgo.', '');
  if (name === 'Pending' || name === 'Focus') return [{ effect: name === 'Focus' ? 'only' : 'skip', node }];
  return name.startsWith('FlakeAttempts(')
    ? [{ effect: 'retry', node, count: Number(callOf(value).args[0]?.inlined) || 1 }]
    : [];
}

/** Ginkgo's `Skip` and `Fail`, and Gomega's `Expect(actual).To(Equal(expected))`. */
export function ginkgoMeaning({ links }: Chain, scope: Scope): Meaning | undefined {
  const start = scope.file.mentions('onsi/')
    ? links.find(({ args, name }) => args && !name.startsWith('New'))
    : undefined;
  if (!start?.args) return undefined;
  const isOwn = links.length === 1 || links[0]?.name === 'ginkgo';
  if (isOwn && start.name === 'Skip') return { modifiers: [{ effect: 'skip', node: start.node }] };
  if (isOwn && start.name === 'Fail') return { fails: true };
  return START.test(start.name) ? { assertions: expectation(start, links, scope) } : undefined;
}

function expectation(start: Link, links: readonly Link[], scope: Scope): RawAssertion[] {
  const actual = start.args?.[start.name.endsWith('Offset') ? 1 : 0];
  const subject = actual && scope.value(actual, links.some(({ name }) => name === 'Error') ? '[1]' : '');
  const verb = links.find(({ name }) => VERB.test(name));
  const [matcher] = verb?.args ?? [];
  if (verb && matcher) {
    const label = excerpt(`${verb.name}(${matcher.text})`);
    return claimsIn(scope.value(matcher), verb.name.includes('Not'), { subject, label });
  }
  const isDropped = links.at(-1)?.node.parent?.type === 'expression_statement';
  return isDropped ? [{ matcher: NO_MATCHER, subject, args: [], label: 'no matcher' }] : [];
}

function claimsIn(
  value: Value,
  negated: boolean,
  on: Pick<RawAssertion, 'subject' | 'label' | 'part'>,
): RawAssertion[] {
  const { name, args } = callOf(value);
  if (name === 'Not') return args.flatMap((inner) => claimsIn(inner, !negated, on));
  if (name === 'And' || name === 'SatisfyAll') return args.flatMap((inner) => claimsIn(inner, negated, on));
  if (name === 'Or' || name === 'SatisfyAny') return anyOf(args.flatMap((inner) => claimsIn(inner, negated, on)));
  const isComparison = name === 'BeNumerically' || name === 'BeTemporally';
  const key = isComparison ? (args.shift()?.inlined ?? name) : name;
  const matcher = matcherNamed(ALIASES[key] ?? key, negated);
  return [{ ...on, matcher: name === 'BeElementOf' ? { ...matcher, variadic: true } : matcher, args }];
}
