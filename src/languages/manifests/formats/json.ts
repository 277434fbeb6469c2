import { type ParseError, parse, printParseErrorCode, visit } from 'jsonc-parser';
import type { SyntaxFault } from '../../../core/facts/code.ts';
import { lineFinder } from '../../../core/text.ts';
import { blameMarkers } from '../../code/markers.ts';
import type { Source } from '../../language.ts';
import { type Entry, entry, malformed, once } from './entry.ts';

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true };
/** Files that their tools read with comments and trailing commas. */
const COMMENTED =
  /\.jsonc$|(?:^|\/)(?:\.(?:vscode|devcontainer|zed|codesandbox)\/|\.?\w+rc\.json$|(?:[\w.-]*[jt]sconfig[\w.-]*|\.?devcontainer|deno|turbo|nx|tslint|typedoc|api-extractor|pyrightconfig|rush|renovate|\.?cspell|wrangler|language-configuration|appsettings[\w.]*)\.json$)/;
const STRICT = /(?:^|\/)(?:package|composer)\.json$/;

export const jsonEntries = once(({ text }) => {
  const entries: Entry[] = [];
  visit(
    text,
    {
      onLiteralValue(value, _offset, _length, line, _column, path) {
        const keys = path().filter((key) => typeof key === 'string');
        const item = path()
          .slice(0, -1)
          .filter((key) => typeof key === 'number');
        entries.push(entry(keys, value, line + 1, item.join()));
      },
      onError(code, _offset, _length, line) {
        throw malformed('JSON', `${inWords(code)} at line ${line + 1}`);
      },
    },
    LENIENT,
  );
  return entries;
});

export function syntaxFaults(source: Source): SyntaxFault[] | undefined {
  return blameMarkers(source.text, () => (isStrictJson(source.text) ? [] : faultsIn(source)));
}

function faultsIn({ path, text }: Source): SyntaxFault[] {
  const fault = (offset: number, message: string, isDialect: boolean): SyntaxFault[] => {
    const line = lineFinder(text)(Math.min(offset, text.length - 1));
    return [{ line, message, basis: isDialect && !STRICT.test(path) ? 'dialect' : 'parser' }];
  };
  const [error] = errorsIn(text, LENIENT);
  // Some tools keep one value on each line.
  if (error) return fault(error.offset, inWords(error.error), text.trim().split('\n').every(isStrictJson));

  const [extra] = COMMENTED.test(path) ? [] : errorsIn(text, { disallowComments: true });
  if (!extra) return [];
  if (text[extra.offset] === '/') return fault(extra.offset, 'JSON allows no comments', true);
  const previous = text.slice(0, extra.offset).trimEnd();
  return fault(previous.length - 1, previous ? 'JSON allows no trailing comma' : 'an empty file is not JSON', true);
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

/** `CommaExpected` becomes "comma expected". */
function inWords(code: ParseError['error']): string {
  return printParseErrorCode(code)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
}
