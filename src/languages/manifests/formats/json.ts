import { type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser';
import type { SyntaxFault } from '../../../core/facts/code.ts';
import { lineFinder } from '../../../core/text.ts';
import { explained, openingFence } from '../../code/debris.ts';
import type { Source } from '../../language.ts';
import { type Entry, entry, malformed, once } from './entry.ts';

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };
/** Files that their tools read with comments and trailing commas. */
const COMMENTED =
  /\.jsonc$|(?:^|\/)(?:\.(?:vscode|devcontainer|zed|codesandbox)\/|\.?\w+rc\.json$|(?:[\w.-]*[jt]sconfig[\w.-]*|\.?devcontainer|deno|turbo|nx|tslint|typedoc|api-extractor|rush|renovate|\.?cspell|wrangler|language-configuration|appsettings[\w.]*)\.json$)/;
const STRICT = /(?:^|\/)(?:package|composer)\.json$/;

export const jsonEntries = once(({ text }) => {
  const entries: Entry[] = [];
  visit(
    text,
    {
      onLiteralValue(value, _offset, _length, line, _column, path) {
        const keys = path().filter((key) => typeof key === 'string');
        entries.push(entry(keys, value, line + 1));
      },
      onError(code, _offset, _length, line) {
        throw malformed('JSON', `${inWords(code)} at line ${line + 1}`);
      },
    },
    LENIENT,
  );
  return entries;
});

export function syntaxFaults({ path, text }: Source): SyntaxFault[] {
  if (!text || isStrictJson(text)) return [];
  const fence = openingFence(text);
  if (fence) return [fence];
  const [error] = errorsIn(text, LENIENT);
  if (error) {
    const isOnePerLine = !STRICT.test(path) && text.trim().split('\n').every(isStrictJson);
    return explained(text, [faultOf(text, error, inWords(error.error), isOnePerLine ? 'dialect' : 'parser')]);
  }
  const [extra] = COMMENTED.test(path) ? [] : errorsIn(text, { disallowComments: true });
  if (!extra) return [];
  const comma = text.slice(0, extra.offset).trimEnd().length - 1;
  const basis = STRICT.test(path) ? 'parser' : 'dialect';
  if (text[extra.offset] === '/') return [faultOf(text, extra, 'JSON allows no comments', basis)];
  const message = text[comma] === ',' ? 'JSON allows no trailing comma' : inWords(extra.error);
  return [faultOf(text, { offset: comma }, message, basis)];
}

function isStrictJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

function errorsIn(text: string, options: Parameters<typeof parse>[2]): ParseError[] {
  const errors: ParseError[] = [];
  parse(text, errors, options);
  return errors;
}

function faultOf(text: string, { offset }: { offset: number }, message: string, basis: SyntaxFault['basis']) {
  return { line: lineFinder(text)(Math.min(offset, text.length - 1)), message, basis };
}

/** `CommaExpected` becomes "comma expected". */
function inWords(code: ParseError['error']): string {
  return printParseErrorCode(code)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
}
