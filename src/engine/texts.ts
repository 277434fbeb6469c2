import { Undecidable } from '../core/errors.ts';
import { lazy } from '../core/lazy.ts';
import type { SyntaxNode, SyntaxTree } from '../core/syntax.ts';
import { type Folded, fold } from '../languages/fold.ts';
import { hazardIn } from '../languages/hazards.ts';
import type { Language } from '../languages/language.ts';
import { outline, type Span } from '../languages/outline.ts';
import { type Parse, type RawTree, syntaxTree } from '../parsers/tree.ts';
import type { Timer } from '../workspace/timer.ts';

export type Side = 'before' | 'after';

export interface Folding {
  /** Whether units stay unfolded for the sake of those that use them, as a test's helpers must. */
  follow: boolean;
  /** Remembers the baseline's outline between processes. */
  recall?(compute: () => Span[]): Span[];
}

/** Both sides of a change, folded and parsed on first use. Whatever comes out of it is safe to give a native parser. */
export function prepare(
  texts: Record<Side, string>,
  language: Language,
  parse: Parse | undefined,
  timer: Timer,
  folding?: Folding,
) {
  const trees = new Map<string, SyntaxTree>();

  const vet = (text: string) => {
    const hazard = hazardIn(text, language.grammar);
    if (hazard) throw new Undecidable(hazard);
    return text;
  };

  const treeOf = (text: string) => {
    if (!parse) throw new Error('this language has no grammar');
    const tree = trees.get(text) ?? bestTree(parse, text, language, timer);
    trees.set(text, tree);
    return tree;
  };

  const folded = lazy((): Record<Side, string> => {
    const { layout } = language;
    const whole = () => ({ before: vet(texts.before), after: vet(texts.after) });
    if (!folding || !layout) return whole();
    const outlineBefore = () => outline(vet(texts.before), layout);
    const spans = folding.recall ? folding.recall(outlineBefore) : outlineBefore();
    const [before, after] = fold(texts.before, texts.after, spans, folding.follow, timer.tick, layout);
    // What was folded away is the baseline's, which was vetted for its outline.
    vet(after.text);
    const sound =
      before.folds.length === 0 ||
      (parsesAlike(treeOf(before.text), treeOf(after.text), language) &&
        foldsAgree(before, treeOf(before.text), after, treeOf(after.text)));
    return sound ? { before: before.text, after: after.text } : whole();
  });

  return { folded, tree: (side: Side) => treeOf(folded()[side]), release: () => trees.clear() };
}

/** Nodes have the file's own text, also where the parser was given another spelling of it. */
function bestTree(parse: Parse, text: string, language: Language, timer: Timer): SyntaxTree {
  const { grammar, readAs, respell, nodeNames } = language;
  const treeAs = (spelling: string) => syntaxTree(parseInTime(parse, spelling, timer), text, timer.tick, nodeNames);
  const tree = treeAs(readAs?.(text) ?? text);
  const respelled = grammar && tree.rejected().length > 0 ? respell?.(text, tree.rejected(), grammar) : undefined;
  return respelled ? treeAs(respelled) : tree;
}

/** The parser can only watch the wall clock, so it tries again for as long as CPU time is left. */
function parseInTime(parse: Parse, text: string, { timeLeft }: Timer): RawTree {
  for (let patience = 1; ; patience *= 2) {
    const raw = parse(text, timeLeft() * patience);
    if (raw) return raw;
  }
}

/** Folding is unsound if what is left does not parse, unless that says nothing about the file. */
function parsesAlike(before: SyntaxTree, after: SyntaxTree, { grammarHasGaps }: Language): boolean {
  const [old, now] = [before.rejected().length, after.rejected().length];
  return grammarHasGaps ? now <= old : old + now === 0;
}

/** Folding is unsound if the change put folded units inside a comment, string or condition. */
function foldsAgree(before: Folded, beforeTree: SyntaxTree, after: Folded, afterTree: SyntaxTree): boolean {
  const places = ({ folds }: Folded, { root }: SyntaxTree) =>
    [...new Set(folds.map((offset) => lineage(root.at(offset))))].join();
  return places(before, beforeTree) === places(after, afterTree);
}

function lineage(node: SyntaxNode | undefined): string {
  return node ? `${lineage(node.parent)}/${node.type}` : '';
}
