import { join } from 'node:path';
import { Language, Parser } from 'web-tree-sitter';
import { lazy } from '../core/lazy.ts';
import type { Grammar } from '../core/syntax.ts';
import { turnOffWasmOptimizer } from './engine-flags.ts';
import type { Parse } from './tree.ts';

const runtime = lazy(() => {
  turnOffWasmOptimizer();
  return Parser.init();
});

export async function wasmParser(grammar: Grammar): Promise<Parse> {
  await runtime();
  const parser = new Parser().setLanguage(await Language.load(join(__dirname, `tree-sitter-${grammar}.wasm`)));

  return (text, limitMs) => {
    const deadline = Date.now() + limitMs;
    const tree = parser.parse(text, null, { progressCallback: () => Date.now() > deadline });
    if (tree) return { cursor: tree.walk(), hasError: tree.rootNode.hasError };
    parser.reset();
    return undefined;
  };
}
