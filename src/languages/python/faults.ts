import type { SyntaxFault } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { ruffErrors } from '../../parsers/ruff.ts';
import { faultAt } from '../code/faults.ts';
import { closest, startsWithAny } from '../code/nodes.ts';
import type { Source } from '../language.ts';

/** Comments and whole strings. Its group is a quote that opens a string and is not closed on its line. */
const UNCLOSED_QUOTE =
  /#.*|"""(?:[^\\]|\\[\s\S])*?"""|'''(?:[^\\]|\\[\s\S])*?'''|"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\[\s\S])*'|(["'])/g;
const TUPLE_PARAMETER = /\bdef \w+\((?:[\w\s,]*,)?\s*\(/;

const COMPOUNDS = ['if_', 'for_', 'while_', 'try_', 'with_', 'match_'].map((start) => `${start}statement`);
const MISALIGNED = 'indentation does not match its block';

/** The grammar rejects some valid code and accepts some that is not, so it only raises the doubt that ruff settles. */
export function faults(source: Source): SyntaxFault[] {
  const { root, rejected } = source.tree();
  const [rejection] = rejected();
  const inBlocks = rejection ? [] : blockFaults(root, source);
  if (!rejection && inBlocks.length === 0 && !looksBroken(source.folded)) return [];

  const errors = ruffErrors(source.text).map((error): SyntaxFault => ({ ...error, basis: 'parser' }));
  if (errors.length > 0 && inBlocks.length > 0) return inBlocks;
  // Errors above the rejection are likely to be old ones, such as the `print` of Python 2.
  const below = errors.filter(({ line }) => line >= (rejection?.line ?? 0));
  return below.length > 0 ? below : errors;
}

function looksBroken(text: string): boolean {
  return TUPLE_PARAMETER.test(text) || [...text.matchAll(UNCLOSED_QUOTE)].some(([, quote]) => quote);
}

/** The grammar lets most faults of indentation pass. */
function blockFaults(block: SyntaxNode, source: Source): SyntaxFault[] {
  const statements = block.children.filter(({ type }) => type !== 'line_continuation');
  const expected = block.parent ? statements[0] && indentOf(statements[0], source) : '';
  return statements.flatMap((statement) => {
    const indent = indentOf(statement, source);
    const isMisaligned = indent !== undefined && expected !== undefined && indent !== expected;
    return isMisaligned ? faultAt(statement, MISALIGNED) : statementFaults(statement, source);
  });
}

function statementFaults(statement: SyntaxNode, source: Source): SyntaxFault[] {
  const { type, text } = statement;
  if (isCompound(statement)) return statement.children.flatMap((part) => partFaults(part, statement, source));
  if (type === 'return_statement' && !closest(statement, (node) => node.type === 'function_definition')) {
    return [faultAt(statement, '`return` is outside any function')];
  }
  if (startsWithAny(statement, ['else:', 'except:', 'finally:'])) {
    return [faultAt(statement, `\`${text.split(':', 1)}\` does not continue any block`)];
  }
  const isPython2 = type === 'print_statement' && !text.includes('>>');
  return isPython2 ? [{ ...faultAt(statement, '`print` needs parentheses'), basis: 'dialect' }] : [];
}

function isCompound({ type }: SyntaxNode): boolean {
  return COMPOUNDS.includes(type) || type.endsWith('_definition') || type.endsWith('_clause');
}

function partFaults(part: SyntaxNode, statement: SyntaxNode, source: Source): SyntaxFault[] {
  if (part.type === 'block') {
    const isEmpty = part.children.length === 0 && !hasFoldedMembers(statement, source);
    return isEmpty ? [faultAt(statement, 'an indented block must follow')] : blockFaults(part, source);
  }
  if (part.type === 'with_clause' || !(isCompound(part) || part.type === 'decorator')) return [];
  const indent = indentOf(part, source);
  const isMisaligned = indent !== undefined && indent !== indentOf(statement, source);
  return isMisaligned ? [faultAt(part, MISALIGNED)] : statementFaults(part, source);
}

function hasFoldedMembers(statement: SyntaxNode, source: Source): boolean {
  const colon = statement.type === 'class_definition' && statement.parts.find(({ type }) => type === ':');
  if (!colon) return false;
  const below = source.text.split('\n').slice(colon.line);
  const next = below.find((line) => line.trim() && !line.trim().startsWith('#')) ?? '';
  return next.length - next.trimStart().length > (indentOf(statement, source)?.length ?? 0);
}

/** Nothing for a node that does not start a logical line. */
function indentOf({ start }: SyntaxNode, { folded }: Source): string | undefined {
  const lineStart = folded.lastIndexOf('\n', start - 1) + 1;
  const lead = folded.slice(lineStart, start);
  return lead.trim() || lead.includes('\f') || folded[lineStart - 2] === '\\' ? undefined : lead;
}
