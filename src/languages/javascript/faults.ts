import type { OxcError, ParserOptions } from 'oxc-parser';
import type { SyntaxFault } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { lineFinder } from '../../core/text.ts';
import { oxcErrors } from '../../parsers/oxc.ts';
import { duplicates, ruleFaults, type SyntaxRule } from '../code/faults.ts';
import type { Source } from '../language.ts';

/** oxc does not look inside regular expressions. */
const BAD_PATTERN: SyntaxRule = {
  cues: ['(/', '[/', '!/', '= /', ', /', ': /', '& /', '| /', '=> /', 'return /', ' /^'],
  pattern: /(?<=[ ([!])\/(?![*/> ])/g,
  problem: ({ parent }) => parent?.type === 'regex' && problemWith(parent),
};

export function faults(source: Source): SyntaxFault[] | undefined {
  const { path, text } = source;
  const isPlain = path.endsWith('js') || path.endsWith('jsx');
  const errorsAs = (options: ParserOptions) =>
    oxcErrors(path, text, { lang: isPlain ? 'jsx' : undefined, ...options }).filter(isError);

  const errors = errorsAs({});
  if (errors.length === 0) return treeFaults(source);
  if (isPlain && /^[\s/*]*@(?:no)?flow\b/m.test(text.slice(0, 3000))) return undefined;
  // A top-level `return` is fine in CommonJS.
  if (path.endsWith('.js') && errorsAs({ sourceType: 'commonjs' }).length === 0) return [];

  // Flow needs no pragma in some projects, and looks much like TypeScript, which is also laxer about names.
  const isAboutNames = ({ message }: OxcError) => /declared|multiple default|Duplicated|not defined/.test(message);
  const mayBeFlow = isPlain && !errors.some(isAboutNames) && errorsAs({ lang: 'tsx' }).length === 0;
  const lines = text.split('\n');
  const lineAt = lineFinder(text);
  return errors.flatMap((error): SyntaxFault | [] => {
    const places = error.labels.map(({ start }) => lineAt(Math.min(start, text.length - 1)));
    const isExpected = places.some((line) => /@ts-(?:expect-error|ignore)/.test(lines[line - 2] ?? ''));
    // Those directives cover what the type checker reports, which a file that does not parse never reaches.
    if (isExpected && (isAboutNames(error) || source.tree().rejected().length === 0)) return [];
    const [first, last] = [Math.min(...places), Math.max(1, ...places)];
    const message = first < last ? `${error.message} (see line ${first})` : error.message;
    return { line: last, message, basis: mayBeFlow ? 'dialect' : 'parser' };
  });
}

function isError({ severity }: OxcError): boolean {
  return String(severity) === 'Error';
}

function treeFaults(source: Source): SyntaxFault[] {
  const { root, rejected } = source.tree();
  if (rejected().length > 0) return [];
  // In TypeScript, oxc takes every repeated function for an overload.
  const isChecked = source.path.includes('.ts') && !source.text.includes('@ts-');
  return [...ruleFaults(source, [BAD_PATTERN]), ...(isChecked ? duplicates(root.children, definedBy) : [])];
}

function definedBy(node: SyntaxNode): string | undefined {
  const isExport = node.type === 'export_statement';
  const declaration = isExport ? node.field('declaration') : node;
  if (declaration?.type === 'function_declaration') return declaration.field('name')?.text;
  return isExport && node.field('value') ? 'export default' : undefined;
}

function problemWith(literal: SyntaxNode): string | undefined {
  const flags = literal.field('flags')?.text ?? '';
  try {
    new RegExp(literal.field('pattern')?.text ?? '', flags.includes('v') ? 'v' : flags.includes('u') ? 'u' : '');
    return undefined;
  } catch (error) {
    // These are faults in every version of the language; syntax newer than this runtime is reported in other words.
    const fault = /(?:Unterminated group|Unmatched '\)'|Nothing to repeat|\w+ out of order[\w {}]*)$/.exec(
      String(error),
    );
    return fault ? `${fault[0]} in the regular expression ${literal.text}` : undefined;
  }
}
