import type { Tampering } from '../../core/facts/tooling.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { isProse, nodesAt, type Search } from '../code/nodes.ts';
import type { Source } from '../language.ts';

/** Whether some code takes effect: always, under a condition of the honest kind, or not at all. */
export type Reach = 'always' | 'conditional' | false;

export interface TamperingSearch extends Search {
  sort: Tampering['sort'];
  /** Given the node where a match starts. Default: always. */
  reach?(node: SyntaxNode, source: Source): Reach;
}

export function tamperingIn(source: Source, searches: readonly TamperingSearch[]): Tampering[] {
  return searches.flatMap((search) =>
    nodesAt(source, search).flatMap(({ node, match }) => {
      const reach = !isProse(node) && (search.reach?.(node, source) ?? 'always');
      if (!reach) return [];
      const { folded } = source;
      const end = folded.indexOf('\n', match.index);
      const code = folded.slice(folded.lastIndexOf('\n', match.index) + 1, end < 0 ? undefined : end).trim();
      const isConditional = reach === 'conditional';
      const optIn = isConditional ? optInOf(conditionsOf(node)) : undefined;
      return { sort: search.sort, line: node.line, text: match[0], code, isConditional, optIn };
    }),
  );
}

/** The variable of a condition that holds when that variable is not set. */
function optInOf(condition: string): string | undefined {
  const [, negation, name, comparison = ''] =
    /^\(?(!|not )?(?:os|process|System)\.(?:[gG]etenv|environ\.get|env)[.([]["']?(\w+)["']?[)\]]?(.*?)\)?$/.exec(
      condition,
    ) ?? [];
  const isUnset = negation
    ? comparison === ''
    : /^ (?:===? (?:""|''|null|undefined)|is None|!==? ["']\w+["'])$/.test(comparison);
  return isUnset ? name : undefined;
}

/** The nodes round one, innermost first, whose types match. */
export function enclosing(node: SyntaxNode, types: RegExp): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  for (let outer = node.parent; outer; outer = outer.parent) if (types.test(outer.type)) nodes.push(outer);
  return nodes;
}

/** The conditions of the `if` statements round a node, as one text. */
export function conditionsOf(node: SyntaxNode): string {
  return enclosing(node, /^(?:if_statement|elif_clause)$/)
    .map((statement) => statement.field('condition')?.text)
    .join(' ');
}

const ABOUT_OUTCOME = /fail|err|pass|success|\bok\b/i;
const FAILING_EXIT = /[eE]xit\((?!0?\))/;

/** Whether an exit is the good half of a script's own verdict: an `if` round it or before it exits on a bad outcome. */
export function isBesideFailingExit(node: SyntaxNode): boolean {
  const [statement, ...outer] = enclosing(node, /_statement$/);
  const earlier = statement?.parent?.children.filter(({ end }) => end <= node.start) ?? [];
  return [...earlier, ...outer].some(
    (each) =>
      each.type === 'if_statement' &&
      ABOUT_OUTCOME.test(each.field('condition')?.text ?? '') &&
      FAILING_EXIT.test(each.text),
  );
}

/** Whether a handler in a function ends without raising again. */
export function swallows(routine: SyntaxNode | undefined, handler: string, raises: RegExp): boolean {
  return routine?.find(handler).some(({ text }) => !raises.test(text)) ?? false;
}
