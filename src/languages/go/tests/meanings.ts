import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf } from '../../../core/words.ts';
import { helperNamed, matcherNamed } from '../../reader/matchers.ts';
import type { Scope } from '../../reader/scope.ts';
import type { Chain, Link } from '../../reader/shapes.ts';
import { excerpt, labelOf } from '../../reader/spelling.ts';
import type { Meaning, RawAssertion } from '../../reader/test-language.ts';
import { buildConstraints } from './declarations.ts';
import { ginkgoMeaning } from './ginkgo.ts';

const FAILS = oneOf('Error Errorf Fatal Fatalf Fail FailNow');
const MAKES_ERROR = /^(?:fmt\.Errorf|errors\.New)\(/;
const RUNS_SUITE = oneOf('suite.Run .RunSpecs ginkgo.RunSpecs');
const SKIPS = oneOf('Skip Skipf SkipNow');
const CHECKS = oneOf('assert check verify expect require validate');
const PACKAGES = oneOf('assert require Assert Require');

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
const EXPECTED_FIRST = oneOf(`Equal NotEqual EqualValues NotEqualValues Exactly Same NotSame JSONEq YAMLEq InDelta
  InEpsilon IsType Regexp NotRegexp ElementsMatch PanicsWithError PanicsWithValue`);

export function meaning(chain: Chain, scope: Scope): Meaning | undefined {
  const { name, node } = chain.links.at(-1) ?? {};
  if (node && name === 'package') return { modifiers: buildConstraints(node) };
  if (node && name === 'go') return { assertions: [], runsLater: !isWaitedFor(node) };
  if (node && (name === 'Errorf' || name === 'New') && MAKES_ERROR.test(node.text))
    return { forwards: isInCallback(node) };
  return ginkgoMeaning(chain, scope) ?? callMeaning(chain, scope);
}

function isWaitedFor(goroutine: SyntaxNode): boolean {
  let owner = goroutine;
  while (owner.parent?.parent) owner = owner.parent;
  const rest = owner.text.slice(goroutine.end - owner.start);
  // Whatever the test does afterwards may be what waits, and so may whoever called a helper.
  const goesOn = rest.replace(/\bt\.Logf?\(.*|[\s}]/g, '') !== '';
  return goesOn || !owner.text.startsWith('func Test') || /defer |Cleanup\(/.test(owner.text);
}

/** An error that a function literal returns goes to the helper that was given it, and may fail the test there. */
function isInCallback({ parent }: SyntaxNode): boolean {
  if (parent?.type === 'func_literal') return parent.parent?.children[0]?.text === 't';
  return parent !== undefined && isInCallback(parent);
}

function callMeaning({ root, links }: Chain, scope: Scope): Meaning | undefined {
  const call = links.at(-1);
  if (!call?.args) return undefined;
  const { name, node, args } = call;
  const owner = links.at(-2);
  if (owner && isTester(owner.node)) {
    if (FAILS.test(name)) return { fails: true };
    return SKIPS.test(name) ? { modifiers: [{ effect: 'skip', node }] } : undefined;
  }

  const takesTester = args[0] !== undefined && isTester(args[0]);
  if (owner && isTestify(owner, call, scope)) {
    return isMadeUpTester(args[0], scope) ? { assertions: [] } : testify(call, args.slice(Number(takesTester)), scope);
  }
  if (!takesTester || (!root && !owner && scope.callee(name, args.length))) return undefined;
  return { assertions: [handedTheTest(call, owner, scope)] };
}

/** Whatever is handed the test can fail it. Only the name tells a check from set-up. */
function handedTheTest({ name, node }: Link, owner: Link | undefined, scope: Scope): RawAssertion {
  const isCheck =
    RUNS_SUITE.test(`${owner?.name ?? ''}.${name}`) || CHECKS.test(name.split(/(?=[A-Z])/)[0]?.toLowerCase());
  return {
    matcher: helperNamed(name),
    subject: scope.value(node),
    args: [],
    label: excerpt(node.text),
    incidental: !isCheck,
  };
}

/** Whether this is a `testing.T`, or one of its kin. */
function isTester(node: SyntaxNode): boolean {
  const { type, text } = node;
  if (type !== 'identifier') return text.endsWith('.T()') || text.endsWith('.t') || text.endsWith('.T');
  return text === 't' || declaredType(node).includes('testing.');
}

/** A `testing.T` that the test made itself reports to nobody. */
function isMadeUpTester(node: SyntaxNode | undefined, scope: Scope): boolean {
  const made = node && scope.value(node).resolved.written;
  return made === '&testing.T{}' || made === 'new(testing.T)';
}

/** The packages, what their `New(t)` returns, and a suite. */
function isTestify({ name, node }: Link, call: Link, scope: Scope): boolean {
  if (PACKAGES.test(name)) return call.name !== 'New';
  if (node.type !== 'identifier') return false;
  const made = scope.value(node).resolved.node.text;
  if (made.startsWith('assert.New(') || made.startsWith('require.New(')) return true;
  const type = declaredType(node);
  // A suite has methods of its own too.
  return type.endsWith('.Assertions') || (type.endsWith('Suite') && matcherOf(call.name).claim !== 'other');
}

/** The type of a name that is a parameter or the receiver of a function around it. */
function declaredType(name: SyntaxNode): string {
  for (let at = name.parent; at; at = at.parent) {
    if (at.type !== 'func_literal' && !at.type.endsWith('_declaration')) continue;
    const declared = [at.field('receiver'), at.field('parameters')]
      .flatMap((list) => list?.children ?? [])
      .find(({ text }) => text.startsWith(`${name.text} `));
    if (declared) return declared.text;
  }
  return '';
}

/** Each has a twin that formats its message, as `Equalf` does. */
const plainName = (name: string) => (name.endsWith('f') ? name.slice(0, -1) : name);
const matcherOf = (name: string) => matcherNamed(ALIASES[plainName(name)] ?? plainName(name));

function testify(call: Link, given: readonly SyntaxNode[], scope: Scope): Meaning {
  if (call.name.startsWith('Fail')) return { fails: true };
  const name = plainName(call.name);
  if (name.startsWith('ObjectsAre')) return { assertions: [] };
  if (name === 'Eventually') return eventually(call, given[0], scope);
  const matcher = matcherOf(name);
  const values = given.map((node) => scope.value(node));
  if (EXPECTED_FIRST.test(name)) values.unshift(...values.splice(1, 1));
  const isUnary = matcher.implies !== undefined || name.endsWith('Panics');
  const [subject, ...args] = values.slice(0, isUnary ? 1 : matcher.claim === 'close' ? 3 : 2);
  const label = labelOf(
    call.name,
    args.map(({ node }) => node),
  );
  const assertion: RawAssertion = { matcher, subject, args, label };
  if (name !== 'EqualError' && name !== 'ErrorContains') return { assertions: [assertion] };
  const fails = { ...assertion, matcher: matcherNamed('notNil'), args: [] };
  return { assertions: [fails, { ...assertion, part: '.Error()' }] };
}

/** The function says what has to hold in the end. One with several ways out stands for itself. */
function eventually({ name }: Link, condition: SyntaxNode | undefined, scope: Scope): Meaning {
  const [only, another] = condition?.field('body')?.find('return_statement') ?? [];
  const answer = only && !another ? only.children[0] : condition;
  return {
    assertions: [{ matcher: matcherNamed('true'), subject: answer && scope.value(answer), args: [], label: name }],
  };
}
