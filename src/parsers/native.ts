import { lazy } from '../core/lazy.ts';
import type { Grammar } from '../core/syntax.ts';
import { loadAddon } from './addon.ts';
import type { Cursor, Parse } from './tree.ts';

interface NativeTree {
  /** Makes the root the node that `NodeMethods` act on. */
  rootNode(): void;
}

/** The packages that are not named after their grammar. */
const PACKAGES: Partial<Record<Grammar, string>> = {
  c_sharp: 'tree-sitter-c-sharp',
  kotlin: '@tree-sitter-grammars/tree-sitter-kotlin',
};

interface Core {
  Parser: new () => {
    setLanguage(language: unknown): void;
    setTimeoutMicros(micros: number): void;
    parse(read: (offset: number) => string, oldTree: null, bufferSize: number): NativeTree | null | undefined;
    reset(): void;
  };
  NodeMethods: { walk(tree: NativeTree): Cursor; hasError(tree: NativeTree): boolean };
}

const prebuild = <T>(name: string, file = name.replace('/', '+')) =>
  loadAddon<T>(name, `prebuilds/${process.platform}-${process.arch}/${file}.node`);
// Under its own name, npm would hold its version against the one that each grammar asks for.
const core = lazy(() => prebuild<Core>('native-tree-sitter', 'tree-sitter'));
const scriptGrammars = lazy(() => prebuild<Record<string, unknown>>('tree-sitter-typescript'));

export function nativeParser(grammar: Grammar): Parse {
  const { Parser, NodeMethods } = core();
  const parser = new Parser();
  const isScript = grammar === 'typescript' || grammar === 'tsx';
  parser.setLanguage(isScript ? scriptGrammars()[grammar] : prebuild(PACKAGES[grammar] ?? `tree-sitter-${grammar}`));

  return (text, limitMs) => {
    parser.setTimeoutMicros(Math.ceil(limitMs * 1000));
    const tree = parser.parse((offset) => text.slice(offset), null, text.length + 1);
    if (!tree) {
      // Otherwise the next parse resumes this one.
      parser.reset();
      return undefined;
    }
    tree.rootNode();
    const cursor = NodeMethods.walk(tree);
    // The cursor does not keep its tree alive.
    return { cursor: Object.assign(cursor, { tree }), hasError: NodeMethods.hasError(tree) };
  };
}
