import { baseName } from '../../../core/text.ts';
import { helperNamed, matcherNamed, NO_MATCHER } from '../../reader/matchers.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Link } from '../../reader/shapes.ts';
import { labelOf } from '../../reader/spelling.ts';
import type { Meaning, RawAssertion } from '../../reader/test-language.ts';

/** How often a call must have happened: a matcher, and the count where the mode's name holds it. */
const MODES: Readonly<Record<string, [string, string?]>> = {
  times: ['calledTimes'],
  never: ['calledTimes', '0'],
  atLeast: ['atLeast'],
  atLeastOnce: ['atLeast', '1'],
  atMost: ['atMost'],
  atMostOnce: ['atMost', '1'],
};

/** Whose `verify` only starts a check. On any other object, a method of that name is a whole one. */
const VERIFIER = /Mockito$|[iI]nOrder|^order$/;

export function mockito(call: Link, [first, mode]: Value[], rest: Link[], scope: Scope): Meaning | undefined {
  const { name, node, args } = call;
  const [next, last] = rest;
  if (!first) return undefined;
  if (name === 'verify' && next) return { assertions: verification(first, mode, next) };
  if (
    name === 'verify' &&
    VERIFIER.test(node.field('object')?.text ?? 'Mockito') &&
    (first.inlined.startsWith('mock(') || scope.file.mentions('Mockito')) &&
    node.parent?.type === 'expression_statement'
  ) {
    return { assertions: [{ matcher: NO_MATCHER, subject: first, args: [], label: 'no matcher' }] };
  }
  if (name === 'then' && next?.name === 'should' && last) {
    return { assertions: verification(first, next.args?.[0] && scope.value(next.args[0]), last) };
  }
  if (!name.startsWith('verifyNo') && name !== 'verifyZeroInteractions') return stubbing(call, first, rest);
  return { assertions: [{ matcher: helperNamed('verifyNo'), subject: first, args: [], label: labelOf(name, args) }] };
}

function stubbing({ name, node }: Link, first: Value, rest: Link[]): Meaning | undefined {
  const [next, last] = rest;
  const ownClass = () => baseName(first.scope.file.source.path).replace(/Tests?\.java$/, '.class');
  if (name === 'mock' && first.node.text === ownClass()) return { modifiers: [{ effect: 'mock', node }] };
  const isWhen = (name === 'when' || name === 'given') && next && !next.name.includes('Real');
  const isDo = name.startsWith('do') && next?.name === 'when' && last;
  const target = isWhen
    ? `${first.written.replace(/^\(\)->|\(.*/g, '').replace('::', '.')}(`
    : isDo && `${next.args?.[0]?.text}.${last.name}(`;
  return target ? { modifiers: [{ effect: 'mock', node: rest.at(-1)?.node ?? node, target }] } : undefined;
}

/** `verify(mock, times(2)).call(argument)` makes one claim on how often, and one on the arguments. */
function verification(mock: Value, mode: Value | undefined, { name, args = [] }: Link): RawAssertion[] {
  const { scope } = mock;
  const how = mode?.shape?.is === 'chain' ? mode.shape.links.at(-1) : undefined;
  const [counting, implies] = MODES[how?.name ?? ''] ?? ['calledTimes', '1'];
  const label = `verify(…${mode ? `, ${mode.node.text}` : ''}).${labelOf(name, args)}`;
  const often: RawAssertion = {
    matcher: { ...matcherNamed(counting), name: 'called', implies, ofSize: true },
    subject: mock,
    part: `.${name}()`,
    args: (how?.args ?? []).map((arg) => scope.value(arg)),
    label,
  };
  const isNever = counting !== 'atLeast' && (implies ?? often.args[0]?.inlined) === '0';
  if (args.length === 0 || isNever) return [often];
  const values = args.map((arg) => scope.value(arg));
  return [often, { matcher: matcherNamed('calledWith'), subject: mock, part: `.${name}`, args: values, label }];
}
