import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Language, Parser } from 'web-tree-sitter';
import { lazy } from '../core/lazy.ts';
import type { Grammar } from '../core/syntax.ts';
import type { Parse } from './tree.ts';

const runtime = lazy(() => {
  // The optimising compiler would take longer than the process lives.
  setFlagsFromString('--no-wasm-dynamic-tiering');
  setFlagsFromString('--no-wasm-tier-up');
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
