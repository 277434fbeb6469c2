import type { Suppression } from '../../core/facts/tooling.ts';
import { isComment, isProse, nodesAt, type Search } from '../code/nodes.ts';
import type { Source } from '../language.ts';

/** The directives that turn a checker off. The search sets the group `types`, `rules` or `class` for those kinds. */
export function suppressionsIn(source: Source, directives: Search): Suppression[] {
  return nodesAt(source, directives).flatMap(({ node, match }): Suppression | [] => {
    // In the middle of a comment a directive is only talked about, except where `#` can chain them.
    const counts = isComment(node) ? node.start === match.index || node.text.startsWith('#') : !isProse(node);
    const text = match[0]
      .replace(/^[\s/*#]+/, '')
      .replace(/\s+/g, ' ')
      .trim();
    const of = (['types', 'rules', 'class'] as const).find((group) => match.groups?.[group]) ?? 'lint';
    return counts ? { of, line: node.line, text } : [];
  });
}
