import type { OxcError, ParseResult, ParserOptions } from 'oxc-parser';
import { lazy } from '../core/lazy.ts';
import { loadAddon } from './addon.ts';

interface Binding {
  parseSync(path: string, text: string, options: ParserOptions): ParseResult;
}

/** What follows `<platform>-<arch>` in a binding's name. npm installs only the one that fits the machine. */
const ABIS: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: ['-gnu', '-musl', '-gnueabihf', '-musleabihf'],
  win32: ['-msvc'],
  android: ['', '-eabi'],
};

/** Characters that may be parsed before results are freed: more than one event's worth. */
const UNFREED_LIMIT = 500_000;

const binding = lazy((): Binding => {
  const machine = `${process.platform}-${process.arch}`;
  let failure: unknown;
  for (const abi of ABIS[process.platform] ?? ['']) {
    try {
      return loadAddon(`@oxc-parser/binding-${machine}${abi}`, `parser.${machine}${abi}.node`);
    } catch (error) {
      failure ??= error;
    }
  }
  throw failure;
});

let parsed = 0;

export function oxcErrors(path: string, text: string, options: ParserOptions): OxcError[] {
  const result = binding().parseSync(path, text, { ...options, showSemanticErrors: true });
  parsed += text.length;
  // A field's native memory is freed by reading it, which costs as much as the parse.
  if (parsed > UNFREED_LIMIT) void [result.program, result.module, result.comments];
  return result.errors;
}
