import type { Row } from '../../../core/facts/tests.ts';
import { itemsOf, rowOf } from '../../reader/frame.ts';
import type { Value } from '../../reader/scope.ts';
import type { RawModifier, Table } from '../../reader/test-language.ts';
import { callOf } from './arguments.ts';

/** By the last name of a mark or decorator: its effect, and how its first argument conditions that. */
const MARKS: Readonly<Record<string, [RawModifier['effect'], ('if' | 'unless')?]>> = {
  skip: ['skip'],
  skipif: ['skip', 'if'],
  skipIf: ['skip', 'if'],
  skipUnless: ['skip', 'unless'],
  xfail: ['fails', 'if'],
  expectedFailure: ['fails'],
  flaky: ['retry'],
  retry: ['retry'],
};

/** What a decorator, or the value of `pytestmark` or `marks=`, does to the tests that it is on. */
export function modifiersOf(mark: Value): RawModifier[] {
  const several = itemsOf(mark);
  if (several) return several.flatMap(modifiersOf);
  const { node } = mark.bare;
  const { name: called, positional, named } = callOf(mark);
  const name = mark.inlined.startsWith('"') ? mark.inlined.slice(1, -1) : called;
  const [effect, sense] = (Object.hasOwn(MARKS, name) && MARKS[name]) || [];
  // A project's own `skip_on_windows`, defined elsewhere.
  if (!effect) return name.startsWith('skip') ? [{ effect: 'skip', node, if: mark.written }] : [];
  if (effect === 'retry') return [{ effect, node, count: Number((named('reruns') ?? positional[0])?.inlined) || 1 }];
  const condition = sense && (positional[0] ?? named('condition'));
  if (!condition) return [{ effect, node }];
  // pytest evaluates a condition that is given as a string.
  return [
    { effect, node, [sense]: condition.inlined.startsWith('"') && sense === 'if' ? condition.inlined : condition },
  ];
}

/** The call that `patch("shop.cart.total")`, `patch.object(cart, "total")` or `monkeypatch.setattr` replaces. */
export function mocksOf(call: Value): RawModifier[] {
  const { node } = call.bare;
  const { name, positional } = callOf(call);
  const isPatch = name === 'patch' || name === 'setattr' || node.text.includes('patch.object(');
  const [owner = '', member] = isPatch ? positional.map(({ written }) => written) : [];
  const path = owner.startsWith('"') ? owner.slice(1, -1) : member && `${owner}.${member.slice(1, -1)}`;
  return path ? [{ effect: 'mock', node, target: `${path.split('.').slice(-2).join('.')}(` }] : [];
}

export function tablesOf(mark: Value): Table[] {
  const { name, positional, named } = callOf(mark);
  if (name !== 'parametrize' && name !== 'expand' && !(name === 'fixture' && named('params'))) return [];
  const table = named('argvalues') ?? named('params') ?? positional[name === 'expand' ? 0 : 1];
  return [(table && itemsOf(table)?.flatMap(runningRow)) ?? table ?? 'hidden'];
}

/** A row that is marked to be skipped, or to fail, checks nothing: it counts as absent. */
function runningRow(row: Value): Row[] {
  const { name, positional, named } = callOf(row);
  if (name !== 'param') return [rowOf(row)];
  const marks = named('marks');
  if (marks && modifiersOf(marks).some(({ effect }) => effect !== 'retry')) return [];
  const cells = positional.map(({ inlined }) => inlined).join();
  return [{ ...rowOf(row), values: positional.length === 1 ? cells : `(${cells})` }];
}
