import type { SyntaxNode } from '../../../core/syntax.ts';
import { isLiteral, oneOf } from '../../../core/words.ts';
import { helperNamed, matcherNamed } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Chain, Link } from '../../reader/shapes.ts';
import { excerpt, labelOf } from '../../reader/spelling.ts';
import type { Meaning, RawAssertion } from '../../reader/test-language.ts';
import { modifiersIn } from './declarations.ts';

const FAILS = oneOf('panic! unreachable! bail!');
const UNWRAPS = oneOf('? unwrap expect unwrap_err expect_err');
const CHECKING_MACRO = /assert|^eq|^(?:check|expect|verify|ensure)/;
/** What a test spells out, as opposed to what it computes. */
const WRITTEN_OUT = /^(?:!?\[|r#*"|b?"|-?\d|(?:Some|Ok|Err)\(|\w*(?:expected|want)\w*$)/;

export function meaning({ root, links }: Chain, scope: Scope): Meaning | undefined {
  const call = links.at(-1);
  if (!call?.args) return undefined;
  const { name, node } = call;
  if (name === '#!') return { modifiers: modifiersIn(node) };
  if (FAILS.test(name)) return { fails: true };
  const isStatement = node.parent?.type === 'expression_statement' || node.parent?.type === 'block';
  if (name === 'catch_unwind') return { swallowsFailures: isStatement || node.parent?.text.startsWith('let _ ') };
  const assertion =
    standardAssertion(call, scope) ?? (isStatement && otherCheck(call, links.at(-2)?.node ?? root, scope));
  return assertion ? { assertions: [assertion] } : undefined;
}

/** A result that is unwrapped and dropped, which may be mere set-up, or a macro that is named as a check. */
function otherCheck({ name, node }: Link, owner: SyntaxNode | undefined, scope: Scope): RawAssertion | undefined {
  const label = excerpt(node.text);
  if (owner && UNWRAPS.test(name)) {
    const matcher = { ...matcherNamed('instanceOf'), implies: name.endsWith('_err') ? 'Err' : 'Ok' };
    return { matcher, subject: scope.value(owner), args: [], label, incidental: true };
  }
  const isCheck = name.endsWith('!') && CHECKING_MACRO.test(name);
  return isCheck ? { matcher: helperNamed(name), subject: scope.value(node), args: [], label } : undefined;
}

function standardAssertion({ name, args = [] }: Link, scope: Scope): RawAssertion | undefined {
  const [first, second] = args.map((arg) => scope.value(arg));
  const kind = /^(?:debug_|prop_)?assert(?:_(eq|ne|matches))?!$/.exec(name);
  if (!kind || !first) return undefined;
  if (!kind[1]) return { ...predicate(first, false), label: labelOf(name, args.slice(0, 1)) };
  if (!second) return undefined;
  if (kind[1] === 'matches') return { ...pattern(first, second, false), label: labelOf(name, args.slice(0, 2)) };
  // Rust has no rule for which side is the expected one.
  const isTurned = WRITTEN_OUT.test(first.written) && !WRITTEN_OUT.test(second.written) && !isLiteral(second.written);
  const [subject, expected] = isTurned ? [second, first] : [first, second];
  const label = labelOf(name, args.slice(0, 2), subject.node);
  return { matcher: matcherNamed('equal', kind[1] === 'ne'), subject, args: [expected], label };
}

type Claim = Omit<RawAssertion, 'label'>;

/** `result.is_ok()` and `matches!(result, …)` are claims about the result. */
function predicate(condition: Value, negated: boolean): Claim {
  const { shape, scope } = condition.bare;
  if (shape?.is === 'operation' && shape.operator === '!') return predicate(scope.value(shape.right), !negated);
  const links = shape?.is === 'chain' ? shape.links : [];
  const { name, args = [] } = links.at(-1) ?? {};
  const [first, second] = args.map((arg) => scope.value(arg));
  if (name === 'matches!' && first && second) return pattern(first, second, negated);
  const receiver = links.at(-2)?.node;
  const subject = receiver && scope.value(receiver);
  if (subject && (name === 'is_none' || name === 'is_some')) {
    return { matcher: matcherNamed('null', negated !== (name === 'is_some')), subject, args: [] };
  }
  if (subject && (name === 'is_ok' || name === 'is_err')) {
    const implies = negated === (name === 'is_err') ? 'Ok' : 'Err';
    return { matcher: { ...matcherNamed('instanceOf'), implies }, subject, args: [] };
  }
  return { matcher: matcherNamed('ok', negated), subject: condition, args: [] };
}

function pattern(subject: Value, expected: Value, negated: boolean): Claim {
  const leavesOpen = /\b_\b|\|/.test(expected.written);
  return { matcher: matcherNamed(leavesOpen ? 'instanceOf' : 'equal', negated), subject, args: [expected] };
}
