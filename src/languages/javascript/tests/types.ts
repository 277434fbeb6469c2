import type { SyntaxNode } from '../../../core/syntax.ts';
import { matcherNamed } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Link } from '../../reader/shapes.ts';
import { labelOf } from '../../reader/spelling.ts';
import type { Meaning, RawAssertion } from '../../reader/test-language.ts';

const DIRECTIVE = '@ts-expect-error';
const TYPE_TEST_FILE = /\.(?:test-d|spec-d|tst|type-?tests?)\.|(?:^|\/)(?:test-d|types?-?tests?|tests?\/types)\//;

/** tsd's and Vitest's functions, by what they claim of the type. */
const FUNCTIONS: Readonly<Record<string, string>> = {
  expectType: 'equalTypeOf',
  expectNotType: 'notEqualTypeOf',
  expectAssignable: 'assignableTo',
  expectNotAssignable: 'notAssignableTo',
  assertType: 'assignableTo',
};

/** `expectType<string>(value)` and `expectError(call)`. */
export function typeFunction({ name, args: [value] = [], types }: Link, scope: Scope): Meaning | undefined {
  if (!value) return undefined;
  const subject = scope.value(value);
  if (name === 'expectError' && scope.file.mentions('tsd')) return { assertions: [rejection(subject, name)] };
  const matcher = types && Object.hasOwn(FUNCTIONS, name) && matcherNamed(FUNCTIONS[name] ?? '');
  if (!matcher) return undefined;
  const label = labelOf(name + types.text, undefined);
  return { assertions: [{ matcher, subject, part: ':type', args: [scope.value(types)], label }] };
}

/** The compiler has to refuse the code. */
export function rejection(subject: Value | undefined, label: string): RawAssertion {
  return { matcher: matcherNamed('throws'), subject, part: ':type', args: [], label };
}

/** In a file of type tests, `@ts-expect-error` asserts that the next line is refused. */
export function commentOn(statement: Value): RawAssertion | undefined {
  const { node, scope } = statement;
  const { source, mentions } = scope.file;
  if (!mentions(DIRECTIVE) || !TYPE_TEST_FILE.test(source.path)) return undefined;
  const lineAbove = source.folded.slice(0, node.start).trimEnd();
  const isMarked = lineAbove.slice(lineAbove.lastIndexOf('\n')).includes(DIRECTIVE) || marksOwnLine(node);
  return isMarked ? rejection(statement, DIRECTIVE) : undefined;
}

/** A directive inside a statement is on one of its arguments, unless it has statements of its own. */
function marksOwnLine(node: SyntaxNode): boolean {
  return node.text.includes(DIRECTIVE) && !node.find('statement_block').some(({ text }) => text.includes(DIRECTIVE));
}
