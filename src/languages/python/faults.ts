import type { SyntaxFault } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { faultAt, rejections } from '../code/faults.ts';
import { closest } from '../code/nodes.ts';
import type { Source } from '../language.ts';

/** Valid Python that the grammar rejects: defaults of type parameters, template strings and lazy imports. */
const GAPS = /\b(?:def|class|type)\s+\w+\[[^\n]*=|\b(?:r?t|tr)["']|^\s*lazy (?:import|from) /m;

const COMPOUND = /^(?:if|for|while|try|with|match)_statement$|_(?:definition|clause)$/;

export function faults(source: Source): SyntaxFault[] {
  const rejected = rejections(source, GAPS);
  return rejected.length > 0 ? rejected : blockFaults(source.tree().root, source);
}

/** The grammar lets most faults of indentation pass. */
function blockFaults(block: SyntaxNode, source: Source): SyntaxFault[] {
  const statements = block.children.filter(({ type }) => type !== 'line_continuation');
  const expected = block.parent ? statements[0] && indentOf(statements[0], source) : '';
  return statements.flatMap((statement) => {
    const indent = indentOf(statement, source);
    const isAskew = indent !== undefined && expected !== undefined && indent !== expected;
    return isAskew ? faultAt(statement, 'indentation does not match its block') : statementFaults(statement, source);
  });
}

function statementFaults(statement: SyntaxNode, source: Source): SyntaxFault[] {
  const { type, text } = statement;
  if (type === 'return_statement' && !closest(statement, (node) => node.type === 'function_definition')) {
    return [faultAt(statement, '`return` is outside any function')];
  }
  if (/^(?:elif|else|except|finally)\b/.test(text) && !type.endsWith('_clause')) {
    return [faultAt(statement, `\`${text.split(/\W/, 1)}\` does not continue any block`)];
  }
  if (type === 'try_statement' && !statement.children.some((part) => /^(?:except|finally)_/.test(part.type))) {
    return [faultAt(statement, '`try` needs an `except` or `finally`')];
  }
  if (type === 'print_statement' && !text.includes('>>')) {
    return [{ ...faultAt(statement, '`print` needs parentheses'), basis: 'dialect' }];
  }
  return COMPOUND.test(type) ? statement.children.flatMap((part) => partFaults(part, statement, source)) : [];
}

function partFaults(part: SyntaxNode, statement: SyntaxNode, source: Source): SyntaxFault[] {
  if (part.type === 'block') {
    const isEmpty = part.children.length === 0 && !wasFolded(statement, source);
    return isEmpty ? [faultAt(statement, 'an indented block must follow')] : blockFaults(part, source);
  }
  if (!COMPOUND.test(part.type)) return [];
  const indent = indentOf(part, source);
  const isAskew = indent !== undefined && indent !== indentOf(statement, source);
  return isAskew ? [faultAt(part, 'indentation does not match its block')] : statementFaults(part, source);
}

/** Whether an empty class has members in the whole file. */
function wasFolded(statement: SyntaxNode, { text, folded }: Source): boolean {
  if (statement.type !== 'class_definition') return false;
  const [lines, foldedLines] = [text.split('\n'), folded.split('\n')];
  const next = lines.findIndex((line, index) => index >= statement.line && line !== foldedLines[index]);
  return /^\s/.test(lines[next] ?? '');
}

/** Nothing for a node that does not start a logical line. */
function indentOf({ start }: SyntaxNode, { folded }: Source): string | undefined {
  const lineStart = folded.lastIndexOf('\n', start - 1) + 1;
  const lead = folded.slice(lineStart, start);
  return /^[ \t]*$/.test(lead) && folded[lineStart - 2] !== '\\' ? lead : undefined;
}
