import type { OxcError, ParserOptions } from 'oxc-parser';
import type { SyntaxFault } from '../../core/facts/code.ts';
import { lineFinder } from '../../core/text.ts';
import { oxcErrors } from '../../parsers/oxc.ts';
import { duplicates } from '../code/faults.ts';
import { nodesAt } from '../code/nodes.ts';
import type { Source } from '../language.ts';

const FLOW_PRAGMA = /^\s*(?:\/\/|\/?\*+)\s*@(?:no)?flow\b/m;
const EXPECTED_ERROR = /@ts-(?:expect-error|ignore)/;
const BINDING_ERROR = /already been declared|multiple default|Duplicated export|is not defined/;
/** The slash that opens a pattern with a group, class or repetition in it. */
const REGEX_START = /\/(?<=(?:[(,=:[!&|?]|return|=>)\s?\/)(?![*/>])(?=[^\n]{0,500}?[()[+*?{])/g;
/** Faults in every version of the language; newer syntax than this Node knows is reported in other words. */
const BAD_REGEX = /(?:Unterminated group|Unmatched '\)'|Nothing to repeat|out of order[\w {}]*)$/;

export function faults(source: Source): SyntaxFault[] | undefined {
  const { path, text } = source;
  const isPlain = !/\.[cm]?tsx?$/.test(path);
  const errorsAs = (options: ParserOptions) =>
    oxcErrors(path, text, { lang: isPlain ? 'jsx' : undefined, ...options }).filter(isError);

  const errors = errorsAs({});
  if (errors.length === 0) return [...badPatterns(source), ...(isPlain ? [] : redeclared(source))];
  if (isPlain && FLOW_PRAGMA.test(text)) return undefined;
  // A top-level `return` is fine in CommonJS.
  if (path.endsWith('.js') && errorsAs({ sourceType: 'commonjs' }).length === 0) return [];

  const lines = text.split('\n');
  const lineAt = lineFinder(text);
  // Flow needs no pragma in some projects, and looks much like TypeScript.
  const mayBeFlow = isPlain && !errors.some(({ message }) => BINDING_ERROR.test(message));
  const basis = mayBeFlow && errorsAs({ lang: 'tsx' }).length === 0 ? 'dialect' : 'parser';
  return errors.flatMap((error): SyntaxFault | [] => {
    const places = error.labels.map(({ start }) => lineAt(Math.min(start, text.length - 1)));
    if (errorsAreExpected(places, lines) && !source.tree().rejected().length) return [];
    return { line: Math.max(1, ...places), message: describe(error, places), basis };
  });
}

function isError({ severity }: OxcError): boolean {
  return String(severity) === 'Error';
}

function errorsAreExpected(places: readonly number[], lines: readonly string[]): boolean {
  return places.some((line) => EXPECTED_ERROR.test(lines[line - 2] ?? ''));
}

function describe({ message }: OxcError, places: readonly number[]): string {
  const other = Math.min(...places);
  return other < Math.max(...places) ? `${message} (see line ${other})` : message;
}

/** In TypeScript, oxc takes every repeated function for an overload. */
function redeclared(source: Source): SyntaxFault[] {
  const { root, rejected } = source.tree();
  if (rejected().length > 0 || source.text.includes('@ts-')) return [];
  return duplicates(root.children, (node) => {
    const declaration = node.type === 'export_statement' ? node.field('declaration') : node;
    if (declaration?.type === 'function_declaration') return declaration.field('name')?.text;
    return node.type === 'export_statement' && node.field('value') ? 'export default' : undefined;
  });
}

/** oxc does not look inside regular expressions. */
function badPatterns(source: Source): SyntaxFault[] {
  return nodesAt(source, REGEX_START).flatMap(({ node: { parent: literal } }): SyntaxFault | [] => {
    const pattern = literal?.type === 'regex' && literal.field('pattern');
    const flags = literal?.field('flags')?.text ?? '';
    const problem = pattern && !flags.includes('v') && problemWith(pattern.text, flags.includes('u') ? 'u' : '');
    if (!problem || source.tree().rejected().length > 0) return [];
    return { line: literal.line, message: `${problem} in the regular expression ${literal.text}`, basis: 'parser' };
  });
}

function problemWith(pattern: string, flags: string): string | undefined {
  try {
    new RegExp(pattern, flags);
    return undefined;
  } catch (error) {
    return BAD_REGEX.exec(String(error))?.[0];
  }
}
