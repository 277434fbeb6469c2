import type { Grammar } from '../core/syntax.ts';
import { nativeParser } from './native.ts';
import type { Parse } from './tree.ts';

export interface LoadedParser {
  backend: 'native' | 'wasm';
  parse: Parse;
}

const loaded = new Map<Grammar, Promise<LoadedParser>>();

export function parserFor(grammar: Grammar): Promise<LoadedParser> {
  const parser = loaded.get(grammar) ?? load(grammar);
  loaded.set(grammar, parser);
  return parser;
}

async function load(grammar: Grammar): Promise<LoadedParser> {
  try {
    if (process.env.VIGIA_PARSER !== 'wasm') return { backend: 'native', parse: nativeParser(grammar) };
  } catch {
    // ARM Linux and musl have no prebuild that loads.
  }
  const { wasmParser } = await import('./wasm.ts');
  return { backend: 'wasm', parse: await wasmParser(grammar) };
}
