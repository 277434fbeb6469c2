import type { SyntaxNode } from '../../../core/syntax.ts';
import type { Chain, Link, Meaning, Statement } from '../../reader/dialect.ts';
import { helperNamed, matcherNamed } from '../../reader/matchers.ts';
import type { Scope } from '../../reader/scope.ts';
import { excerpt } from '../../reader/spelling.ts';
import { buildConstraints } from './declarations.ts';

const FAILS = ['Error', 'Errorf', 'Fatal', 'Fatalf', 'Fail', 'Failf', 'FailNow', 'FailNowf'];
const SKIPS = ['Skip', 'Skipf', 'SkipNow'];
const CHECKS = ['assert', 'check', 'verify', 'expect', 'require', 'validate'];

/** testify's names that the shared vocabulary knows under another. */
const ALIASES: Readonly<Record<string, string>> = {
  Error: 'notNil',
  NilError: 'nil',
  ErrorIs: 'equal',
  NotErrorIs: 'notEqual',
  ErrorAs: 'instanceOf',
  EqualError: 'equal',
  ErrorContains: 'contain',
  Contains: 'contain',
  NotContains: 'notContain',
  ElementsMatch: 'containsExactlyInAnyOrder',
  YAMLEq: 'equal',
  PanicsWithError: 'panics',
  PanicsWithValue: 'panics',
};

/** Those that take the expected value before the subject. */
const EXPECTED_FIRST = [
  ...['Equal', 'NotEqual', 'EqualValues', 'NotEqualValues', 'Exactly', 'Same', 'NotSame', 'JSONEq', 'YAMLEq'],
  ...['InDelta', 'InEpsilon', 'IsType', 'Regexp', 'NotRegexp', 'ElementsMatch', 'PanicsWithError', 'PanicsWithValue'],
];

export function meaning({ root, links }: Chain, scope: Scope): Meaning | undefined {
  const call = links.at(-1);
  if (!call?.args) return undefined;
  const { name, node, args } = call;
  const owner = links.at(-2);
  if (name === 'package') return { switches: buildConstraints(node) };
  if (owner && isTester(owner.node, scope)) {
    if (FAILS.includes(name)) return { fails: true };
    return SKIPS.includes(name) ? { switches: [{ effect: 'skip', node }] } : undefined;
  }

  const takesTester = args[0] !== undefined && isTester(args[0], scope);
  if (owner && isTestify(owner, call, scope)) return testify(call, args.slice(Number(takesTester)), scope);
  if (!takesTester || (!root && !owner && scope.callee(name, args.length))) return undefined;
  // Whatever is handed the test can fail it. Only the name tells a check from set-up.
  const incidental = !CHECKS.some((verb) => name.toLowerCase().startsWith(verb));
  const statement = { matcher: helperNamed(name), subject: scope.value(node), args: [], label: excerpt(node.text) };
  return { statements: [{ ...statement, incidental }] };
}

/** Whether this is a `testing.T`, or one of its kin. */
function isTester({ type, text }: SyntaxNode, { file: { source } }: Scope): boolean {
  if (type !== 'identifier') return text.endsWith('.T()') || text.endsWith('.t');
  const declares = (kind: string) => source.folded.includes(`(${text} ${kind}`);
  return text === 't' || declares('*testing.') || declares('testing.TB');
}

/** The packages, what their `New(t)` returns, and a suite. */
function isTestify({ name, node }: Link, call: Link, scope: Scope): boolean {
  if (['assert', 'require'].includes(name.toLowerCase())) return call.name !== 'New';
  if (node.type !== 'identifier') return false;
  const made = scope.value(node).resolved.node.text;
  if (made.startsWith('assert.New(') || made.startsWith('require.New(')) return true;
  const { text } = scope.file.source;
  const isSuite = text.includes('testify/suite') && text.includes(`func (${name} *`);
  return isSuite && matcherNamed(ALIASES[call.name] ?? call.name).claim !== 'other';
}

function testify(call: Link, given: readonly SyntaxNode[], scope: Scope): Meaning {
  if (call.name.startsWith('Fail')) return { fails: true };
  const name = call.name.endsWith('f') ? call.name.slice(0, -1) : call.name;
  const matcher = matcherNamed(ALIASES[name] ?? name);
  const values = given.map((node) => scope.value(node));
  if (EXPECTED_FIRST.includes(name)) values.unshift(...values.splice(1, 1));
  const isUnary = matcher.implies !== undefined || name.endsWith('Panics');
  const [subject, ...args] = values.slice(0, isUnary ? 1 : matcher.claim === 'close' ? 3 : 2);
  const label = excerpt(`${call.name}(${args.map(({ node }) => node.text).join(', ')})`);
  const statement: Statement = { matcher, subject, args, label };
  if (name !== 'EqualError' && name !== 'ErrorContains') return { statements: [statement] };
  const fails = { ...statement, matcher: matcherNamed('notNil'), args: [] };
  return { statements: [fails, { ...statement, part: '.Error()' }] };
}
