import { Undecidable } from '../core/errors.ts';
import type { Facts } from '../core/facts/index.ts';
import { lazy, memoized } from '../core/lazy.ts';
import type { ModuleGraph } from '../core/project.ts';
import type { Role } from '../core/roles.ts';
import type { Version } from '../core/version.ts';
import type { Extractors, Language, Source } from '../languages/language.ts';
import type { Timer } from '../workspace/timer.ts';
import type { Reader } from './readers.ts';
import { type Folding, prepare, type Side } from './texts.ts';

export interface Limits {
  /** For parsing a file and extracting its facts. */
  parseMs: number;
  /** For one check on one file. */
  checkMs: number;
  /** For all parsing and checking together. */
  totalMs: number;
}

/** What reading a file takes, besides its language. */
export interface Surroundings {
  limits: Limits;
  timer: Timer;
  project: ModuleGraph;
  /** Another file of the project, as it is now. */
  sourceAt(path: string): Source | undefined;
  /** Called whenever a file's facts are asked for. */
  onRead?(path: string): void;
}

export interface Text {
  path: string;
  role: Role;
  /** Nothing for a file that does not exist. */
  text?: string;
  /** Why it has no text, though it exists. */
  unreadable?: string;
}

/** Both sides of one file. Nothing is parsed until a fact is asked for. */
export interface Versions extends Record<Side, Version> {
  sources: Record<Side, Source>;
  /** Why the file has no facts, if it is past a limit. */
  refusal(): string | undefined;
  /** Runs work on first use, and charges it to the file. */
  once<T>(work: () => T): () => T;
  /** Frees the syntax trees; the facts stay. */
  release(): void;
}

export const extractorsOf = memoized(({ facts, modules }: Language): Extractors => {
  if (!modules) return facts;
  return {
    ...facts,
    module: ({ path, folded, text }) => modules.moduleOf(path, folded, text),
    definitions: ({ path, folded }) => modules.definitionsIn(path, folded),
  };
});

export function versionsOf(
  sides: Record<Side, Text>,
  reader: Reader,
  around: Surroundings,
  folding?: Folding,
): Versions {
  const { language, parse } = reader;
  const { timer, limits, project } = around;
  const codeOf = ({ text = '', path }: Text) => language.codeIn?.(text, path) ?? text;
  const prepared = prepare(
    { before: codeOf(sides.before), after: codeOf(sides.after) },
    language,
    parse,
    timer,
    folding,
  );
  // Parsing is charged to the file, not to whichever check happens to ask first.
  const allowance = () => ({ leftMs: limits.parseMs });
  const budgets = { folding: allowance(), before: allowance(), after: allowance() };
  const once = <T>(work: () => T, budget = budgets.folding) => {
    const result = lazy(() => timer.spend(budget, work));
    return () => {
      around.onRead?.(sides.after.path);
      return result();
    };
  };
  const refusal = once(() => sides.after.unreadable ?? sides.before.unreadable ?? refusalOf(prepared.folded));

  const sourceOf = (side: Side): Source => {
    const { path, role } = sides[side];
    return {
      path,
      role,
      text: codeOf(sides[side]),
      get folded() {
        return prepared.folded()[side];
      },
      tree: () => prepared.tree(side),
      imported(specifier, name) {
        const target = project.resolve(path, { specifier, name, line: 0, need: 'likely' });
        return target.kind === 'found' && target.paths[0] ? around.sourceAt(target.paths[0]) : undefined;
      },
      siblings: () => project.siblingsOf(path).flatMap((other) => around.sourceAt(other) ?? []),
    };
  };
  const sources = { before: sourceOf('before'), after: sourceOf('after') };

  let unfolded: Versions | undefined;
  const factsOf = (side: Side) => {
    const facts: Partial<Facts> = {};
    for (const [name, extract] of Object.entries(extractorsOf(language))) {
      const get = once(() => (refusal() ? undefined : extract(sources[side])), budgets[side]);
      Object.defineProperty(facts, name, { get });
    }
    return facts;
  };
  const versionOf = (side: Side): Version => {
    // Of most files in a large change, only the text is ever looked at.
    const facts = lazy(() => factsOf(side));
    const whole = () => {
      if (!folding || sources[side].folded === sources[side].text) return facts();
      unfolded ??= versionsOf(sides, reader, around);
      return unfolded[side].facts;
    };
    const { path, role, text, unreadable } = sides[side];
    return {
      path,
      role,
      exists: (text ?? unreadable) !== undefined,
      text: text ?? '',
      get facts() {
        return facts();
      },
      whole,
    };
  };

  const release = () => {
    prepared.release();
    unfolded?.release();
  };
  return { before: versionOf('before'), after: versionOf('after'), sources, refusal, once, release };
}

function refusalOf(fold: () => unknown): string | undefined {
  try {
    fold();
    return undefined;
  } catch (error) {
    if (error instanceof Undecidable) return error.message;
    throw error;
  }
}
