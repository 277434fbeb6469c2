import type { SyntaxNode } from '../../../core/syntax.ts';
import { oneOf } from '../../../core/words.ts';
import type { Scope, Value } from '../../reader/scope.ts';
import type { Link } from '../../reader/shapes.ts';
import type { RawModifier } from '../../reader/test-language.ts';

const EFFECTS = [
  ['skip', oneOf('skip todo fixme ignore skipIf todoIf runIf if xit xtest xspecify xdescribe xcontext')],
  ['fails', oneOf('fails failing failingIf fail expectFailure')],
  ['only', oneOf('only fit ftest fdescribe')],
  ['retry', oneOf('retry retries')],
] as const;

export function effectOf(name: string): RawModifier['effect'] | undefined {
  return EFFECTS.find(([, names]) => names.test(name))?.[0];
}

/** The modifiers in `it.skipIf(isWindows)` or `xit`. */
export function linkModifiers(links: readonly Link[], scope: Scope): RawModifier[] {
  return links.flatMap(({ name, args, node }, index): RawModifier[] => {
    const effect = effectOf(name);
    const text = index === 0 ? name : `.${name}`;
    const condition = (name === 'if' || name.endsWith('If')) && args?.[0];
    if (!effect || !condition) return effect ? [{ effect, node, text }] : [];
    const when =
      name === 'runIf' || name === 'if' ? { unless: scope.value(condition) } : { if: scope.value(condition) };
    return [{ effect, node, text: `${text}(${condition.text})`, ...when }];
  });
}

/** The modifiers in `{ skip: isWindows, retry: 3 }`. */
export function optionModifiers(options: Value): RawModifier[] {
  const { node: object, scope } = options.resolved;
  return object.children.flatMap((node): RawModifier[] => {
    const effect = effectOf((node.field('key') ?? node).text.replace(/['"]/g, ''));
    if (!effect || node.type === 'method_definition') return [];
    const value = scope.value(node.field('value') ?? node);
    const text = `{ ${node.text} }`;
    return [effect === 'retry' ? retryModifier(node, value, text) : { effect, node, text, if: value }];
  });
}

export function retryModifier(node: SyntaxNode, count: Value, text?: string): RawModifier {
  const times = Number(count.inlined);
  return { effect: 'retry', node, text, count: Number.isNaN(times) ? 1 : times };
}
