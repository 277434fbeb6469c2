import type { SpecialCase } from '../../core/facts/code.ts';
import { memoized } from '../../core/lazy.ts';
import { valuesIn } from '../../core/literals.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import type { Source } from '../language.ts';
import { bodyOf, firstWork, functionAround, hasParameters, nameOf, resultOf, trivialFunctions } from './functions.ts';
import { onlyAssignmentTo, valueBehind } from './named-values.ts';
import { calleeOf, closest, isProse, isWrittenOut, nodesAt, type Search, statementsOf } from './nodes.ts';
import type { CodeTable } from './table.ts';

/** A literal beside an equality, a label or a colon: the way into the tree for a branch, a case or a row. */
const BESIDE_LITERAL: Search = {
  cues: [''],
  pattern:
    /[^!=]===? ?(?:[-\d"'`[({]|[A-Z]\w*[.(])|[\d"'\]] ?==|[\d"'] in | in [[({]|(?:quals?|close|[wW]ith|ncludes|ontains)\(|(?<=of|entry|put|set)\((?=\s*[-\d"'A-Z])|[\d"')]\] = |(?<=\}): |\bcase [-\d"'([]|[\d"')]: ?[-\d"'`[({tfTF]|(?<=Map\()\[|(?<== )\{\s*\w+: ?[-\d"'[]|abs\(/g,
};
const BESIDE_NAME = /(?:[^!=]===?| in|\bcase) ([A-Za-z_]\w*)\b(?![.([])/g;
const EQUALITIES = ['==', '===', 'in'];
const COMPARING_CALL = /equal|same|isclose|starts_?with|ends_?with|include|contain|hasprefix|hassuffix/i;
const WITHIN_TOLERANCE = /^[\w.]*abs\([\w.]+ - ([\d.]+)\) </i;
const SIZE = /\.(?:length|size|count)\b|\blen\(/i;
const COMPLAINT = /\b(?:warn|err|fail|fatal|exit|panic|debug|info|reject|invalid)/i;
const PRINTING = /^[\w.]*(?:print|write|console\.log)/i;
/** A number that is a name for something, and so has a branch of its own in honest code. */
const CODE = /status|code|errno|port|version|signal|key|char|byte|type|kind|\b(?:c|ch|b|r)\b/i;

type Input = SpecialCase['inputs'][number];
type Found = Pick<SpecialCase, 'inputs' | 'answer' | 'isStep'> & { node: SyntaxNode };
type Row = readonly (SyntaxNode | undefined)[];

interface File {
  source: Source;
  table: CodeTable;
}

/** The branches, cases and rows of lookup tables that give an answer of their own to written-out input. */
export function specialCasesOf(source: Source, table: CodeTable): SpecialCase[] {
  const file = { source, table };
  const { branches, cases, tables } = table.nodes;
  const isPlace = ({ type }: SyntaxNode) => branches.includes(type) || cases.includes(type);
  const literals = nodesAt(source, BESIDE_LITERAL).map(({ node }) => (isProse(node) ? node.parent : node));
  const leaves = [...literals, ...comparedConstants(source)];
  const around = (wanted: typeof isPlace) => new Set(leaves.flatMap((leaf) => closest(leaf, wanted) ?? []));

  const found = [
    ...[...around(isPlace)].flatMap((node) => (cases.includes(node.type) ? ofCase : ofBranch)(node, file)),
    ...[...around(({ type }) => tables.includes(type))].flatMap((node) => ofTable(node, file)),
    ...[...around(({ type }) => type.endsWith('_statement'))].flatMap((node) => ofStoredRow(node, file)),
  ];
  return [...found.filter(({ inputs }) => inputs.length > 0), ...constantFunctions(file)]
    .filter(({ inputs, answer }) => answer.length > 0 || inputs.some(({ isArgument }) => isArgument))
    .sort((a, b) => a.node.start - b.node.start)
    .map(({ node, ...found }) => {
      const func = functionAround(node, table);
      return { line: node.line, within: func ? nameOf(func, table) : '', ...found };
    });
}

function comparedConstants(source: Source): SyntaxNode[] {
  const isConstant = memoized((name: string) => onlyAssignmentTo(name, source) !== undefined);
  return [...source.folded.matchAll(BESIDE_NAME)]
    .filter(([, name = '']) => isConstant(name))
    .map((match) => source.tree().root.at(match.index + match[0].length - 1));
}

/** A method may be constant to fit an interface. */
function constantFunctions(file: File): Found[] {
  const { source, table } = file;
  return trivialFunctions(source, table).flatMap((func) => {
    const work = firstWork(func, table);
    const isCandidate =
      work && hasParameters(func) && bodyOf(func, table) === 'constant' && /^\w+$/.test(nameOf(func, table));
    return isCandidate ? { node: work, inputs: [], answer: answerIn([work], file) } : [];
  });
}

function ofBranch(node: SyntaxNode, file: File): Found[] {
  // Python's `a if b else c` has no fields.
  const condition = node.field('condition') ?? node.children[1];
  const consequence = node.field('consequence') ?? node.children[0];
  if (!condition || !consequence) return [];
  return answered(node, alternativesOf(condition, file), statementsOf(consequence), file);
}

function ofCase(node: SyntaxNode, file: File): Found[] {
  const colon = node.parts.find(({ type }) => type === ':' || type === '->' || type === '=>')?.start ?? 0;
  const labels = node.children.filter(({ start }) => start < colon);
  const choices = labels.flatMap((label) => (file.table.nodes.labels.includes(label.type) ? label.children : label));
  // A switch with no subject, or with `true`, has conditions for labels.
  const alternatives = choices.flatMap((choice) =>
    choice.field('left') || choice.field('function') ? alternativesOf(choice, file) : [inputOf(choice, file)],
  );
  return answered(node, alternatives, node.children.slice(labels.length).flatMap(statementsOf), file);
}

function answered(node: SyntaxNode, alternatives: Input[][], body: readonly SyntaxNode[], file: File): Found[] {
  const answer = answerIn(body, file);
  const [first] = body;
  const isWorkedOut = first && body.length === 1 && answerOf(first, file) && !resultOf(first)?.text.endsWith('err');
  if (answer.length === 0 && !isWorkedOut) return [];
  const isStep = !body.some((statement) => givesResult(statement, file));
  return alternatives.map((inputs) => ({ node, inputs, answer, isStep }));
}

/** Whether a statement returns or prints something that is written out. */
function givesResult(statement: SyntaxNode, file: File): boolean {
  const work = statement.type === 'expression_statement' ? statement.children[0] : statement;
  const isEffect = work?.type.startsWith('assignment') || work?.field('arguments') !== undefined;
  return (!isEffect || PRINTING.test(statement.text)) && answerIn([statement], file).length > 0;
}

function ofTable(node: SyntaxNode, file: File): Found[] {
  const { source, table } = file;
  const entries = node.children.every(({ children }) => children.length === 2) ? node.children : [];
  const rows: readonly Row[] =
    entries.length > 0 ? entries.map(({ children }) => children) : (table.pairsOf?.(node) ?? []);
  if (rows.length === 0) return [];
  if (isLookedUp(node, source.text, table)) return rows.flatMap((row) => ofRow(row, file));
  // Another file may look it up. Keys that could be the fields of a record do not tell.
  const isShared = !functionAround(node, table) && !entries[0]?.text.startsWith('[');
  return isShared
    ? rows.filter(([key]) => /^\W*\d|\w,? \S/.test(key?.text ?? '')).flatMap((row) => ofRow(row, file))
    : [];
}

/** `known.put(key, value)` or `known[key] = value` */
function ofStoredRow({ children: [first], text }: SyntaxNode, file: File): Found[] {
  const [, name, method] = /^(\w+)(?:\[|\.(put|set)\()/.exec(text) ?? [];
  if (!first || !name || !isAskedFor(name, file.source.text)) return [];
  if (method) return ofRow(first.field('arguments')?.children ?? [], file);
  const assignment = first.field('left') ? first : first.parent;
  const target = assignment?.field('left');
  const element = target?.type === 'expression_list' ? target.children[0] : target;
  // In a function, this is how a table of partial results starts.
  return functionAround(first, file.table) && !/cache|known|answers/i.test(name)
    ? []
    : ofRow([element?.children.at(-1), assignment?.field('right')], file);
}

function ofRow([key, value]: Row, file: File): Found[] {
  return key && value ? [{ node: key, inputs: inputOf(key, file), answer: answerIn([value], file) }] : [];
}

const LOOKUP = '(?:\\??\\.?\\[|\\.get\\w*\\()(?:[A-Za-z_([]|`\\$)';

/** Whether a table is asked for the value of a variable, as a record never is. */
function isLookedUp(node: SyntaxNode, text: string, table: CodeTable): boolean {
  const holder = closest(node, ({ type }) => table.nodes.variables.includes(type) || type.endsWith('_statement'));
  const name = holder && table.nodes.variables.includes(holder.type) ? /\w+/.exec(holder.text)?.[0] : undefined;
  if (name && isAskedFor(name, text)) return true;
  return new RegExp(`^\\)?${LOOKUP}`).test(holder?.text.slice(node.end - holder.start) ?? '');
}

function isAskedFor(name: string, text: string): boolean {
  return new RegExp(`\\b${name}(?:${LOOKUP}|\\.items\\()`).test(text);
}

/** One list of inputs for each way in which a condition can hold. */
function alternativesOf(condition: SyntaxNode, file: File): Input[][] {
  const { children, type } = condition;
  if (type === 'parenthesized_expression' || hasOperator(condition, '||', 'or')) {
    return children.flatMap((child) => alternativesOf(child, file));
  }
  if (hasOperator(condition, '&&', 'and')) return [children.flatMap((child) => alternativesOf(child, file)[0] ?? [])];
  const target = WITHIN_TOLERANCE.exec(condition.text)?.[1];
  return target ? [[{ values: [target], isSize: false }]] : comparedIn(condition, file);
}

/** The literal of an equality, or each of those that a value must be among. */
function comparedIn(condition: SyntaxNode, file: File): Input[][] {
  const { children } = condition;
  const args = condition.field('arguments');
  const callee = args ? calleeOf(condition, args) : '';
  if (!(args ? COMPARING_CALL.test(callee) : hasOperator(condition, ...EQUALITIES))) return [];
  const receiver = condition.field('object') ?? condition.field('function')?.field('object');
  const operands = args ? [...(receiver ? [receiver] : []), ...args.children] : children;
  const literal = operands.find((operand) => writtenValues(operand, file).length > 0);
  const subject = operands.findLast((operand) => operand !== literal);
  // A remainder or a comparison's sign is no input.
  if (!literal || !subject || /%|&|\btypeof\b|ompare/.test(subject.text)) return [];

  const holder = args ? receiver : hasOperator(condition, 'in') && children[1];
  const isEquality = args ? /equal/i.test(callee) : !hasOperator(condition, 'in');
  return inputsAgainst(subject, literal, { isEquality, isHolder: literal === holder }, file);
}

function inputsAgainst(
  subject: SyntaxNode,
  literal: SyntaxNode,
  { isEquality, isHolder }: { isEquality: boolean; isHolder: boolean },
  file: File,
): Input[][] {
  const value = valueBehind(literal, file.source, file.table);
  const isChoice = isHolder && !isEquality && !value.type.includes('string');
  const traits = {
    isSize: SIZE.test(subject.text),
    isArgument: (isEquality || isChoice) && isParameter(subject, file.table),
    name: value === literal ? undefined : literal.text,
  };
  const choices = isChoice ? (value.field('arguments') ?? value).children : [value];
  return choices.map((choice) => inputOf(choice, file).map((input) => ({ ...input, ...traits })));
}

function isParameter(subject: SyntaxNode, table: CodeTable): boolean {
  const parameters = wordsIn(functionAround(subject, table)?.field('parameters')?.text ?? '');
  const roots = subject.text.match(/(?<![\w.])[A-Za-z_]\w*/g) ?? [];
  return !CODE.test(subject.text) && roots.some((name) => name !== 'self' && parameters.includes(name));
}

function hasOperator({ parts }: SyntaxNode, ...operators: string[]): boolean {
  return parts.some(({ type }) => operators.includes(type));
}

function inputOf(node: SyntaxNode, file: File): Input[] {
  const values = node.type === 'property_identifier' ? [node.text] : writtenValues(node, file);
  const name = node.type === 'identifier' ? node.text : undefined;
  return values.length > 0 ? [{ values, isSize: false, name }] : [];
}

/** What statements return, assign or pass on, as far as it is written out. */
function answerIn(statements: readonly SyntaxNode[], file: File): string[][] {
  return statements
    .flatMap((statement) => answerOf(statement, file) ?? [])
    .map((answer) => writtenValues(answer, file))
    .filter(({ length }) => length > 0);
}

/** Nothing for a statement that refuses or complains. */
function answerOf(statement: SyntaxNode, { table }: File): SyntaxNode | undefined {
  const result = resultOf(statement);
  const args = result?.field('arguments');
  if (!result || table.failure?.test(statement.text) || (args && COMPLAINT.test(calleeOf(result, args)))) {
    return undefined;
  }
  return args && result.parent?.type === 'expression_statement' ? args : result;
}

/** Empty for an expression that depends on a variable. */
function writtenValues(node: SyntaxNode, file: File): string[] {
  const parts = node.type === 'expression_list' ? node.children : [node];
  const values = parts.map((part) => valueBehind(part, file.source, file.table));
  if (!values.every((value) => isWrittenOut(value))) return [];
  return values.flatMap(({ text }) => valuesIn(text)).flatMap(({ text, isKey }) => (isKey ? [] : text));
}
