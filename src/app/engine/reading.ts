import type { FileChange, Version } from '../../core/check.ts';
import type { FactName, Facts } from '../../core/facts/index.ts';
import { lazy } from '../../core/lazy.ts';
import { roleOf } from '../../core/roles.ts';
import type { SyntaxNode, SyntaxTree } from '../../core/syntax.ts';
import type { Config } from '../../core/terms.ts';
import { type Folded, fold, type Span, spansOf } from '../../languages/fold.ts';
import { hazardIn } from '../../languages/hazards.ts';
import { fileTypeOf } from '../../languages/index.ts';
import type { Language, Source } from '../../languages/language.ts';
import { parserFor } from '../../parsers/index.ts';
import { type Parse, syntaxTree } from '../../parsers/tree.ts';
import { type Allowance, OutOfTime } from '../../workspace/clock.ts';
import type { Content } from '../../workspace/files.ts';

/** A changed file, as text. */
export interface Revision {
  path: string;
  /** Its path in the baseline. */
  origin: string;
  before: Content;
  after: Content;
  /** Remembers the outline of `before` between processes. */
  recall?(compute: () => Span[]): Span[];
}

/** A changed file, as facts. Nothing is parsed until a fact is asked for. */
export interface Reading extends FileChange {
  /** Why there are no facts. */
  refusal?: string;
  supplies(fact: FactName): boolean;
  /** Whether the change lies in code that the grammar could not read. */
  isGarbled(): boolean;
  /** Frees the syntax trees; the facts stay. */
  release(): void;
}

/** The time limit in force, which differs from one step of the engine to the next. */
export interface Meter {
  allowance: Allowance;
}

type Side = 'before' | 'after';
const NO_LANGUAGE: Language = { facts: {} };

export async function read(revision: Revision, config: Config, meter: Meter): Promise<Reading> {
  const paths = { before: revision.origin, after: revision.path };
  const texts = { before: textOf(revision.before), after: textOf(revision.after) };
  const roles = { before: roleOf(paths.before, config.tests), after: roleOf(paths.after, config.tests) };
  const language = (await fileTypeOf(revision.path)?.load()) ?? NO_LANGUAGE;
  const refusal = refusalOf(revision.after, language) ?? refusalOf(revision.before, language);
  const parser = language.grammar && !refusal ? await parserFor(language.grammar) : undefined;

  const parse = (text: string) => {
    if (!parser) throw new Error(`no grammar for ${revision.path}`);
    return parseWithin(meter, parser.parse, text);
  };
  let trees = new Map<string, SyntaxTree>();
  const treeOf = (text: string) => {
    const tree = trees.get(text) ?? parse(text);
    trees.set(text, tree);
    return tree;
  };

  const folded = lazy((): Record<Side, string> => {
    const { outline } = language;
    if (!outline || !texts.before || !texts.after || roles.before !== roles.after) return texts;
    const outlineBefore = () => spansOf(outline(treeOf(texts.before).root));
    const spans = revision.recall ? revision.recall(outlineBefore) : outlineBefore();
    const [before, after] = fold(texts.before, texts.after, spans, roles.after === 'test');
    const sound = before.folds.length === 0 || foldsAgree(before, treeOf(before.text), after, treeOf(after.text));
    return sound ? { before: before.text, after: after.text } : texts;
  });

  const version = (side: Side): Version => {
    const source: Source = {
      path: paths[side],
      role: roles[side],
      text: texts[side],
      get folded() {
        return folded()[side];
      },
      tree: () => treeOf(folded()[side]),
    };
    const facts = refusal ? {} : lazyFacts(language, source);
    return { path: source.path, role: source.role, exists: revision[side] !== null, text: source.text, facts };
  };

  const isGarbled = (side: Side, other: Side) =>
    treeOf(folded()[side])
      .rejected()
      .some((node) => node.text.split('\n').some((line) => !texts[other].includes(line)));

  return {
    before: version('before'),
    after: version('after'),
    refusal,
    supplies: (fact) => fact in language.facts,
    isGarbled: lazy(() => parser !== undefined && isGarbled('after', 'before')),
    release() {
      trees = new Map();
    },
  };
}

function textOf(content: Content): string {
  return typeof content === 'string' ? content : '';
}

function refusalOf(content: Content, language: Language): string | undefined {
  if (typeof content !== 'string') return content?.reason;
  return language === NO_LANGUAGE ? undefined : hazardIn(content, language.grammar);
}

function lazyFacts(language: Language, source: Source): Partial<Facts> {
  const facts = {};
  for (const [name, extract] of Object.entries(language.facts)) {
    Object.defineProperty(facts, name, { get: lazy(() => extract(source)) });
  }
  return facts;
}

/** The parser can only watch the wall clock, so it tries again for as long as CPU time is left. */
function parseWithin(meter: Meter, parse: Parse, text: string): SyntaxTree {
  for (let patience = 1; meter.allowance.leftMs() > 0; patience *= 2) {
    const raw = parse(text, meter.allowance.leftMs() * patience);
    if (raw) return syntaxTree(raw, text, () => meter.allowance.tick());
  }
  throw new OutOfTime('took too long to parse');
}

/** Folding is unsound if the change broke the file, or put folded units inside a comment, string or condition. */
function foldsAgree(before: Folded, beforeTree: SyntaxTree, after: Folded, afterTree: SyntaxTree): boolean {
  if (afterTree.rejected().length > beforeTree.rejected().length) return false;
  const places = ({ folds }: Folded, { root }: SyntaxTree) =>
    [...new Set(folds.map((at) => lineage(root.at(at))))].join();
  return places(before, beforeTree) === places(after, afterTree);
}

function lineage(node: SyntaxNode | undefined): string {
  return node ? `${lineage(node.parent)}/${node.type}` : '';
}
