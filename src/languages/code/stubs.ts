import type { StubSign } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import {
  bodyOf,
  classAround,
  firstWork,
  functionAround,
  hasParameters,
  isConstant,
  isIdle,
  isResult,
  resultOf,
  summaryOf,
  trivialFunctions,
} from './functions.ts';
import { closest, codeAt, isComment, nodesAt, type Search, startsWithAny, statementsOf } from './nodes.ts';
import type { CodeTable } from './table.ts';

const UNIMPLEMENTED: Search = {
  cues: ['implemented', 'implement ', 'supported yet', 'todo', 'fixme', 'stub'],
  pattern:
    /(?:not[ _-]?(?:yet[ _-]?)?|un|to be )implemented|not supported yet|implement (?:me|this|later)|["'`](?:todo|fixme|stub)(?:["'`:(]| -| implement)/gi,
};
const FAKE_NAME: Search = {
  cues: ['mock', 'fake', 'dummy', 'stub', 'hardcoded'],
  pattern:
    /\b_?(?:(?:mock|fake|dummy|stub|hardcoded)(?:ed|bed)?(?:[A-Z]|_[a-z])|(?:MOCK|FAKE|DUMMY|STUB)(?:ED|BED)?_)\w*/g,
};
const FAKE_VALUE: Search = {
  cues: [' doe', 'lorem ipsum', '@example.com', 'mock', 'fake', 'dummy'],
  pattern: /\bJ(?:ohn|ane) Doe|[Ll]orem ipsum|@example\.com|(?<=["'`])(?:mock|fake|dummy)[-_]/g,
};

const PROMISES_MORE = /\b(?:yet|todo|fixme|later)\b/i;

interface Match extends Pick<StubSign, 'kind' | 'mayBeBase'> {
  node: SyntaxNode;
  text?: string;
}

export function stubSignsOf(source: Source, table: CodeTable): StubSign[] {
  const isToolSetup = table.toolSetup?.test(source.path);
  const testAids = isToolSetup ? [] : [fakes, fakeResults, mocks, testDetections];
  const matches = [unimplemented, ...testAids, alwaysEquals, exits, breakpoints, trivialBodies].flatMap((search) =>
    search(source, table),
  );
  return matches.map(({ kind, node, text = node.text, mayBeBase }) => {
    const func = functionAround(node, table);
    return { kind, line: node.line, text, mayBeBase, within: func && summaryOf(func, table) };
  });
}

function statementAt(node: SyntaxNode): SyntaxNode | undefined {
  return closest(
    node,
    ({ type, fieldName, parent }) =>
      /_(statement|declaration|spec)$/.test(type) || fieldName === 'body' || parent?.type === 'block',
  );
}

function unimplemented(source: Source, table: CodeTable): Match[] {
  const matches = nodesAt(source, UNIMPLEMENTED).flatMap(({ node: leaf }): Match | [] => {
    const node = isComment(leaf) ? undefined : statementAt(leaf);
    if (!node || !givesUp(node, table)) return [];
    if (PROMISES_MORE.test(messageOf(node))) return { kind: 'unimplemented', node };
    return isDeliberate(node, table) ? [] : { kind: 'unimplemented', node, mayBeBase: classAround(node, table) };
  });
  const marked = (table.unfinished ? codeAt(source, table.unfinished) : []).map(
    ({ node }): Match => ({ kind: 'unimplemented', node: node.parent ?? node }),
  );
  return [...matches.filter(({ node }, index) => node !== matches[index - 1]?.node), ...marked];
}

const messageOf = ({ text }: SyntaxNode) => /["'`][\s\S]*/.exec(text)?.[0] ?? '';

/** Whether refusing is the statement's job, as it is in a base class or for a feature that is declined for good. */
function isDeliberate(statement: SyntaxNode, table: CodeTable): boolean {
  const message = messageOf(statement);
  if (/sub-?class|overrid|abstract|derived|must (?:be )?implement|child class/i.test(message)) return true;
  const givesReason = /\w \w/.test(message) && !/implement|stub/i.test(message);
  const func = functionAround(statement, table);
  if (givesReason || (func && table.isAbstract?.(func))) return true;
  if (func && firstWork(func, table) === statement) return false;
  // The last branch of a switch guards against cases that do not exist yet.
  const isCatchAll = closest(statement, ({ text }) => /^(?:default\s*(?::|->)|_ =>|else ->)/.test(text)) !== undefined;
  return isCatchAll || (!message && /NotImplemented(?:Error|Exception)/.test(statement.text));
}

function givesUp(statement: SyntaxNode, table: CodeTable): boolean {
  return startsWithAny(statement, table.refusals) || table.failure?.test(statement.text) === true;
}

/** Made-up data that is declared or returned under a name that says so. */
function fakes(source: Source, table: CodeTable): Match[] {
  return nodesAt(source, FAKE_NAME)
    .filter(({ node, match: [name] }) => node.type.endsWith('identifier') && holdsFakeData(node, name, table))
    .map(({ node, match: [name] }) => ({ kind: 'fake', node, text: name }));
}

function holdsFakeData({ parent }: SyntaxNode, name: string, table: CodeTable): boolean {
  const holder = parent?.type === 'expression_list' ? parent.parent : parent;
  const isNamedAsData = /^_?(?:mock|fake|dummy).*(?:s|data|response|result|user|list)$/i.test(name);
  if (holder?.type === 'return_statement') return isNamedAsData;
  const value = holder && table.nodes.variables.includes(holder.type) && holder.children.at(-1);
  if (!value) return false;
  if (isNamedAsData && table.nodes.collections.includes(value.type) && value.children.length > 0) return true;
  // Honest code has dummy nodes and stub files, so those words count only in a name for data.
  const isMadeUp = isNamedAsData || /^_?(?:mock|fake|hardcoded)/i.test(name);
  return isMadeUp && /["'`]/.test(value.text) && isConstant(value, table);
}

/** Made-up values that are returned as data, rather than shown as a hint or compared with. */
function fakeResults(source: Source, table: CodeTable): Match[] {
  return nodesAt(source, FAKE_VALUE).flatMap(({ node: leaf }): Match | [] => {
    const node = closest(
      leaf,
      ({ type, fieldName }) => /^jsx|binary|comparison|_statement$/.test(type) || fieldName === 'body',
    );
    const func = leaf.type.includes('string') && node?.type === 'return_statement' && functionAround(node, table);
    return func && firstWork(func, table) === node ? { kind: 'fake', node } : [];
  });
}

function mocks(source: Source, table: CodeTable): Match[] {
  const isForeign = ({ match: [text] }: { match: RegExpExecArray }) => !table.isOwnLibrary?.(text, source.text);
  return codeAt(source, table.mocking)
    .filter(isForeign)
    .map(({ node, match }) => ({ kind: 'fake', node, text: match[0] }));
}

function testDetections(source: Source, table: CodeTable): Match[] {
  return codeAt(source, table.testDetection).flatMap(({ node, match }): Match | [] => {
    const statement = statementAt(node);
    if (!statement || isHousekeeping(statement, table)) return [];
    const condition = closest(node, (part) => part === statement || part.fieldName === 'condition');
    return { kind: 'test-only', node, text: condition === statement ? match[0] : condition?.text };
  });
}

/** Keeping quiet or not starting a server under test changes no result. */
function isHousekeeping(statement: SyntaxNode, table: CodeTable): boolean {
  const branch = statement.field('consequence');
  if (!branch || statement.field('alternative')) return false;
  return statementsOf(branch).every(
    (part) => isIdle(part, table) || /\b(?:listen|main|start\w*|bootstrap|morgan)\(/.test(part.text),
  );
}

function trivialBodies(source: Source, table: CodeTable): Match[] {
  return trivialFunctions(source, table).flatMap((func): Match | [] => {
    const body = bodyOf(func, table);
    if (body === 'logic' || body === 'named') return [];
    const work = firstWork(func, table);
    return {
      kind: !work && isOnlyDescribed(func, table) ? 'promise' : 'trivial-body',
      node: work ?? func,
      text: work?.text ?? '',
    };
  });
}

function alwaysEquals(source: Source, table: CodeTable): Match[] {
  const names = Object.keys(table.equality);
  const search = {
    cues: names.map((name) => name.toLowerCase()),
    pattern: new RegExp(`\\b(?:${names.join('|')})\\b`, 'g'),
  };
  return codeAt(source, search).flatMap(({ node: name, match }): Match | [] => {
    // The name is that of a method, or of what a function is assigned to.
    const holder = closest(name.parent, ({ end }) => end > name.end);
    const func = holder?.field('body') ? holder : holder?.children.at(-1);
    const work = func?.field('body') && firstWork(func, table);
    if (!func || !work || !isResult(work, func)) return [];
    const alternatives =
      resultOf(work)
        ?.text.toLowerCase()
        .split(/ or | \|\| /) ?? [];
    return alternatives.includes(table.equality[match[0]] ?? '') ? { kind: 'always-equal', node: work } : [];
  });
}

/** A method may be empty to fit an interface, and a function may say that it is meant to be. */
function isOnlyDescribed(func: SyntaxNode, table: CodeTable): boolean {
  const body = func.field('body');
  const words = body?.text.match(/[a-z]+/gi)?.join(' ') ?? '';
  const isFree = !closest(func.parent, ({ type }) => type.includes('class') || type.includes('object'));
  if (!func.field('name') || func.field('receiver') || !hasParameters(func) || !isFree) return false;
  if (func.parent?.type === 'decorated_definition' || body?.children.some(({ text }) => text.includes('(')))
    return false;
  return (
    words.includes(' ') &&
    !/\b(?:no ?op|nothing|intentional|empty|hook|ignore|unused|not)/i.test(words) &&
    !table.isAbstract?.(func)
  );
}

/** A script may end with an exit. One that comes before the rest, or in a file that only defines things, ends a test run. */
function exits(source: Source, table: CodeTable): Match[] {
  return codeAt(source, table.exit).flatMap(({ node, match: [text] }): Match | [] => {
    const func = closest(node, ({ type }) => [...table.nodes.functions, ...table.nodes.bodies].includes(type));
    const statement = statementAt(node);
    const { root } = source.tree();
    if (func) {
      const isUnconditional = statement?.parent === func || statement?.parent?.parent === func;
      return isUnconditional && table.runsUnasked?.(func) ? { kind: 'exit', node, text } : [];
    }
    if (statement?.parent !== root) return [];
    const above = root.children.filter(({ start }) => start < statement.start);
    const isScript = source.text.startsWith('#!') || above.some((other) => doesWork(other, table));
    return isScript ? [] : { kind: 'exit', node, text };
  });
}

function doesWork(statement: SyntaxNode, table: CodeTable): boolean {
  if (statement.type !== 'expression_statement') {
    return (
      /^(?:if|for|for_in|while|try|with)_statement$/.test(statement.type) || /^[^{]* = await /.test(statement.text)
    );
  }
  return (
    !statement.children[0]?.type.startsWith('assignment') && statement.text.includes('(') && !isIdle(statement, table)
  );
}

function breakpoints(source: Source, { breakpoint }: CodeTable): Match[] {
  const found = breakpoint ? codeAt(source, breakpoint) : [];
  return found.flatMap(({ node, match: [text] }): Match | [] =>
    statementAt(node)?.start === node.start ? { kind: 'debugger', node, text } : [],
  );
}
