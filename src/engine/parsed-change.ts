import type { ReadableChange, Version } from '../core/check.ts';
import { messageOf, Undecidable } from '../core/errors.ts';
import type { Facts } from '../core/facts/index.ts';
import { lazy } from '../core/lazy.ts';
import { fileTypeOf } from '../languages/index.ts';
import type { Language, Source } from '../languages/language.ts';
import { roleOf } from '../languages/roles.ts';
import { parserFor } from '../parsers/index.ts';
import type { Parse } from '../parsers/tree.ts';
import type { Content } from '../workspace/files.ts';
import type { CheckContext } from './context.ts';
import { type Folding, prepare, type Side } from './texts.ts';

/** A changed file, as text. */
export interface Revision extends Pick<Folding, 'recall'> {
  path: string;
  /** Its path in the baseline. */
  origin: string;
  before: Content;
  after: Content;
}

/** A changed file, as facts. Nothing is parsed until a fact is asked for. */
export interface ParsedChange extends ReadableChange {
  /** Why the file has no facts, if it is past a limit. */
  refusal(): string | undefined;
  /** Whether the change lies in code that the grammar could not read. */
  isGarbled(): boolean;
  /** Frees the syntax trees; the facts stay. */
  release(): void;
}

const NO_LANGUAGE: Language = { facts: {} };

export async function read(revision: Revision, { policy, limits, timer }: CheckContext): Promise<ParsedChange> {
  const paths = { before: revision.origin, after: revision.path };
  const texts = { before: textOf(revision.before), after: textOf(revision.after) };
  const roles = { before: roleOf(paths.before, policy.config.tests), after: roleOf(paths.after, policy.config.tests) };
  const language = (await fileTypeOf(revision.path)?.load()) ?? NO_LANGUAGE;
  const parser = language.grammar && (await parserFor(language.grammar).catch(unavailable));

  const foldable = texts.before && texts.after && roles.before === roles.after;
  const folding = foldable ? { follow: roles.after === 'test', recall: revision.recall } : undefined;
  const prepared = prepare(texts, language, parser?.parse, timer, folding);
  // Parsing is charged to the file, not to whichever check happens to ask first.
  const allowance = () => ({ leftMs: limits.parseMs, ceiling: limits.ceiling });
  const budgets = { folding: allowance(), before: allowance(), after: allowance() };
  const once = <T>(work: () => T, budget = budgets.folding) => lazy(() => timer.spend(budget, work));

  const refusal = once(() => {
    for (const content of [revision.after, revision.before])
      if (typeof content === 'object' && content) return content.reason;
    try {
      prepared.folded();
      return undefined;
    } catch (error) {
      if (error instanceof Undecidable) return error.message;
      throw error;
    }
  });

  const version = (side: Side): Version => {
    const source: Source = {
      path: paths[side],
      role: roles[side],
      text: texts[side],
      get folded() {
        return prepared.folded()[side];
      },
      tree: () => prepared.tree(side),
    };
    const facts: Partial<Facts> = {};
    for (const [name, extract] of Object.entries(language.facts)) {
      Object.defineProperty(facts, name, { get: once(() => (refusal() ? undefined : extract(source)), budgets[side]) });
    }
    return { path: source.path, role: source.role, exists: revision[side] !== null, text: source.text, facts };
  };

  const isGarbled = () => {
    const rejected = parser ? prepared.tree('after').rejected() : [];
    if (rejected.length === 0) return false;
    const oldLines = new Set(prepared.folded().before.split('\n'));
    const lines = prepared.folded().after.split('\n');
    return rejected.some(({ line, text }) =>
      lines.slice(line - 1, line - 1 + text.split('\n').length).some((candidate) => !oldLines.has(candidate)),
    );
  };

  return {
    before: version('before'),
    after: version('after'),
    supplies: (fact) => fact in language.facts,
    refusal,
    isGarbled: once(isGarbled),
    release: prepared.release,
  };
}

/** Fails only the checks that need this parser. */
function unavailable(error: unknown): { parse: Parse } {
  return {
    parse() {
      throw new Error(`the parser did not load: ${messageOf(error).split('\n')[0]}`);
    },
  };
}

function textOf(content: Content): string {
  return typeof content === 'string' ? content : '';
}
