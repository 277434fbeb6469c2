import type { SyntaxNode } from '../../core/syntax.ts';
import { oneOf } from '../../core/words.ts';
import type { Scope } from './scope.ts';

const BLANK = oneOf('0 "" false False nil None');
const ASSIGNMENT = /(?:^|[{:;] |if )[ \t]*(\w+(?:, \w+)*)(?: [-+*|]?= |\+\+|--)|[ (]&(\w+)/gm;

/**
 * The names in force after a statement. Where tests reuse a name, as Go's do `err`, it stands for what it was last
 * given, and for nothing known once a branch, loop, closure or pointer may have changed it.
 */
export function scopeAfter(statement: SyntaxNode, scope: Scope): Scope {
  const shape = scope.file.shapeOf(statement);
  const variables = shape?.is === 'variables' ? shape.variables : [];
  const changed = [...statement.text.matchAll(ASSIGNMENT)].flatMap(([, names, pointee = '']) =>
    (names ?? pointee).split(', '),
  );
  if (variables.length === 0 && changed.length === 0) return scope;
  const after = scope.inner(changed);
  for (const { name, value, part } of variables) {
    // A counter or flag is reset so that a closure can set it again.
    const isReset = BLANK.test(value?.text) && scope.lookUp(name).length === 0;
    after.bind(name, value && !isReset ? scope.value(value, part).bare : undefined);
  }
  return after;
}
