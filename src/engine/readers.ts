import { messageOf } from '../core/errors.ts';
import type { FileType, Language } from '../languages/language.ts';
import { parserFor } from '../parsers/index.ts';
import type { Parse } from '../parsers/tree.ts';

/** A language with its parser. */
export interface Reader {
  language: Language;
  parse?: Parse;
}

export async function loadReader(type: FileType | undefined): Promise<Reader> {
  const language = (await type?.load()) ?? { facts: {} };
  const parser = language.grammar && (await parserFor(language.grammar).catch(unavailable));
  return { language, parse: parser?.parse };
}

/** Fails only the checks that need this parser. */
function unavailable(error: unknown): { parse: Parse } {
  return {
    parse() {
      throw new Error(`the parser did not load: ${messageOf(error).split('\n')[0]}`);
    },
  };
}
