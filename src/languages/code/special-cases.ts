import type { SpecialCase } from '../../core/facts/code.ts';
import { valuesIn } from '../../core/literals.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import { bodyOf, firstWork, functionAround, hasParameters, nameOf, resultOf, trivialFunctions } from './functions.ts';
import { calleeOf, closest, isProse, isWrittenOut, nodesAt, type Search, statementsOf } from './nodes.ts';
import type { CodeTable } from './table.ts';

/** A literal beside an equality, a label or a colon: the way into the tree for a branch, a case or a row. */
const BESIDE_LITERAL: Search = {
  cues: [''],
  pattern:
    /[^!=]===? ?(?:[-\d"'`[({]|[A-Z]\w*[.(])|[\d"'\]] ?==|[\d"'] in | in [[({]|(?:quals?|close|[wW]ith|ncludes|ontains)\(|(?<=of|entry)\(|\bcase [-\d"'([]|[\d"')]: ?[-\d"'`[({tfTF]|(?<=Map\()\[|(?<== )\{\s*\w+: ?[-\d"'[]|abs\(/g,
};
const EQUALITIES = ['==', '===', 'in'];
const COMPARING_CALL = /equal|same|isclose|starts_?with|ends_?with|include|contain|hasprefix|hassuffix/i;
const WITHIN_TOLERANCE = /^[\w.]*abs\([\w.]+ - ([\d.]+)\) </i;
const SIZE = /\.(?:length|size|count)\b|\blen\(/i;
const COMPLAINT = /\b(?:warn|err|fail|fatal|exit|panic|debug|info|reject|invalid)/i;

type Input = SpecialCase['inputs'][number];
type Found = Pick<SpecialCase, 'inputs' | 'answer'> & { node: SyntaxNode };

/** The branches, cases and rows of lookup tables that give a written-out answer to written-out input. */
export function specialCasesOf(source: Source, table: CodeTable): SpecialCase[] {
  const { branches, cases, tables } = table.nodes;
  const isPlace = ({ type }: SyntaxNode) => branches.includes(type) || cases.includes(type);
  const leaves = nodesAt(source, BESIDE_LITERAL).map(({ node }) => (isProse(node) ? node.parent : node));
  const around = (wanted: typeof isPlace) => new Set(leaves.flatMap((leaf) => closest(leaf, wanted) ?? []));

  const found = [
    ...[...around(isPlace)].flatMap((node) => (cases.includes(node.type) ? ofCase : ofBranch)(node, table)),
    ...[...around(({ type }) => tables.includes(type))].flatMap((node) => ofTable(node, source, table)),
  ];
  return [...found.filter(({ inputs }) => inputs.length > 0), ...constantFunctions(source, table)]
    .filter(({ answer }) => answer.length > 0)
    .sort((a, b) => a.node.start - b.node.start)
    .map(({ node, inputs, answer }) => {
      const func = functionAround(node, table);
      return { line: node.line, within: func ? nameOf(func, table) : '', inputs, answer };
    });
}

/** A method may be constant to fit an interface. */
function constantFunctions(source: Source, table: CodeTable): Found[] {
  return trivialFunctions(source, table).flatMap((func) => {
    const work = firstWork(func, table);
    const isCandidate =
      work && hasParameters(func) && bodyOf(func, table) === 'constant' && /^\w+$/.test(nameOf(func, table));
    return isCandidate ? { node: work, inputs: [], answer: answerIn([work], table) } : [];
  });
}

function ofBranch(node: SyntaxNode, table: CodeTable): Found[] {
  // Python's `a if b else c` has no fields.
  const condition = node.field('condition') ?? node.children[1];
  const consequence = node.field('consequence') ?? node.children[0];
  const answer = consequence ? answerIn(statementsOf(consequence), table) : [];
  if (!condition || answer.length === 0) return [];
  return alternativesOf(condition).map((inputs) => ({ node, inputs, answer }));
}

function ofCase(node: SyntaxNode, table: CodeTable): Found[] {
  const colon = node.parts.find(({ type }) => type === ':' || type === '->' || type === '=>')?.start ?? 0;
  const labels = node.children.filter(({ start }) => start < colon);
  const answer = answerIn(node.children.slice(labels.length).flatMap(statementsOf), table);
  const choices = labels.flatMap((label) => (table.nodes.labels.includes(label.type) ? label.children : label));
  return choices.map((choice) => ({ node, inputs: inputOf(choice), answer }));
}

function ofTable(node: SyntaxNode, { text }: Source, table: CodeTable): Found[] {
  const rows = node.children.every(({ children }) => children.length === 2) ? node.children : [];
  const pairs = rows.length > 0 ? rows.map(({ children }) => children) : table.pairsOf?.(node);
  if (!pairs || !isLookedUp(node, text, table)) return [];
  return pairs.flatMap(([key, value]) =>
    key && value ? { node: key, inputs: inputOf(key), answer: answerIn([value], table) } : [],
  );
}

/** Whether a table is asked for the value of a variable, as a record never is. */
function isLookedUp(node: SyntaxNode, text: string, table: CodeTable): boolean {
  const holder = closest(node, ({ type }) => table.nodes.variables.includes(type) || type.endsWith('_statement'));
  const name = holder && table.nodes.variables.includes(holder.type) ? /\w+/.exec(holder.text)?.[0] : undefined;
  const lookup = `(?:\\[|\\.get\\w*\\()(?:[A-Za-z_(]|\`\\$)`;
  if (name && new RegExp(`\\b${name}(?:${lookup}|\\.items\\()`).test(text)) return true;
  return new RegExp(`^\\)?${lookup}`).test(holder?.text.slice(node.end - holder.start) ?? '');
}

/** One list of inputs for each way in which a condition can hold. */
function alternativesOf(condition: SyntaxNode): Input[][] {
  const { children, type } = condition;
  if (type === 'parenthesized_expression' || hasOperator(condition, '||', 'or')) {
    return children.flatMap((child) => alternativesOf(child));
  }
  if (hasOperator(condition, '&&', 'and')) return [children.flatMap((child) => alternativesOf(child)[0] ?? [])];
  const target = WITHIN_TOLERANCE.exec(condition.text)?.[1];
  return target ? [[{ values: [target], isSize: false }]] : comparedIn(condition);
}

/** The literal of an equality, or each of those that a value must be among. */
function comparedIn(condition: SyntaxNode): Input[][] {
  const { children } = condition;
  const args = condition.field('arguments');
  const isComparison = args ? COMPARING_CALL.test(calleeOf(condition, args)) : hasOperator(condition, ...EQUALITIES);
  if (!isComparison) return [];
  const receiver = condition.field('object') ?? condition.field('function')?.field('object');
  const operands = args ? [...(receiver ? [receiver] : []), ...args.children] : children;
  const literal = operands.find((operand) => writtenValues(operand).length > 0);
  const subject = operands.find((operand) => operand !== literal);
  // A remainder or a comparison's sign is no input.
  if (!literal || !subject || /%|&|\btypeof\b|ompare/.test(subject.text)) return [];
  const isChoice =
    literal === (args ? receiver : hasOperator(condition, 'in') && children[1]) && !literal.type.includes('string');
  const choices = isChoice ? literal.children : [literal];
  return choices.map((choice) => inputOf(choice, SIZE.test(subject.text)));
}

function hasOperator({ parts }: SyntaxNode, ...operators: string[]): boolean {
  return parts.some(({ type }) => operators.includes(type));
}

function inputOf(node: SyntaxNode, isSize = false): Input[] {
  const values = node.type === 'property_identifier' ? [node.text] : writtenValues(node);
  return values.length > 0 ? [{ values, isSize }] : [];
}

/** What statements return, assign or pass on, as far as it is written out. */
function answerIn(statements: readonly SyntaxNode[], table: CodeTable): string[][] {
  return statements.flatMap((statement) => {
    const result = resultOf(statement);
    const args = result?.field('arguments');
    if (!result || table.failure?.test(statement.text) || (args && COMPLAINT.test(calleeOf(result, args)))) return [];
    const values = writtenValues(args && result.parent?.type === 'expression_statement' ? args : result);
    return values.length > 0 ? [values] : [];
  });
}

/** Empty for an expression that depends on a variable. */
function writtenValues(node: SyntaxNode): string[] {
  return isWrittenOut(node)
    ? valuesIn(node.text)
        .filter(({ isKey }) => !isKey)
        .map(({ text }) => text)
    : [];
}
