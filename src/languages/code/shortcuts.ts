import type { Shortcut } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import type { Dialect } from './dialect.ts';
import { closest, isComment, isProse, nodesAt, type Search, startsWithAny } from './nodes.ts';
import { bodyOf, classAround, firstWork, isConstant, isIdle, routineAround, routineOf } from './routines.ts';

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
const DECLARATIONS = ['variable_declarator', 'assignment', 'short_var_declaration', 'var_spec', 'const_spec'];

interface Sighting {
  sort: Shortcut['sort'];
  node: SyntaxNode;
  text?: string;
}

export function shortcutsOf(source: Source, dialect: Dialect): Shortcut[] {
  const sightings = [unimplemented, fakes, fakeResults, mocks, testProbes, hollows].flatMap((search) =>
    search(source, dialect),
  );
  return sightings.map(({ sort, node, text = node.text }) => {
    const routine = routineAround(node, dialect);
    return { sort, line: node.line, text, within: routine && routineOf(routine, dialect) };
  });
}

function statementAt(node: SyntaxNode): SyntaxNode | undefined {
  return closest(node, ({ type, fieldName }) => /_(statement|declaration|spec)$/.test(type) || fieldName === 'body');
}

function unimplemented(source: Source, dialect: Dialect): Sighting[] {
  const sightings = nodesAt(source, UNIMPLEMENTED).flatMap(({ node: leaf }): Sighting | [] => {
    const node = isComment(leaf) ? undefined : statementAt(leaf);
    return node && givesUp(node, dialect) && !isDeliberate(node, source, dialect)
      ? { sort: 'unimplemented', node }
      : [];
  });
  return sightings.filter(({ node }, index) => node !== sightings[index - 1]?.node);
}

/** Whether refusing is the statement's job, as it is in a base class or for a feature that is declined for good. */
function isDeliberate(statement: SyntaxNode, source: Source, dialect: Dialect): boolean {
  const message = /["'`][\s\S]*/.exec(statement.text)?.[0] ?? '';
  if (/\b(?:yet|todo|fixme|later)\b/i.test(message)) return false;
  if (/sub-?class|overrid|abstract|derived|must (?:be )?implement|child class/i.test(message)) return true;
  const givesReason = /\w \w/.test(message) && !/implement|stub/i.test(message);
  const routine = routineAround(statement, dialect);
  if (givesReason || (routine && (dialect.isAbstract?.(routine) || isExtended(routine, source)))) return true;
  if (routine && firstWork(routine, dialect) === statement) return false;
  // The last branch of a switch guards against cases that do not exist yet.
  const isCatchAll = closest(statement, ({ text }) => /^default\s*(?::|->)/.test(text)) !== undefined;
  return isCatchAll || (!message && /NotImplemented(?:Error|Exception)/.test(statement.text));
}

function isExtended(routine: SyntaxNode, { text }: Source): boolean {
  const name = classAround(routine)?.replace(/\W/g, '');
  return !!name && new RegExp(`\\bextends ${name}\\b|^class \\w+\\(${name}\\b`, 'm').test(text);
}

function givesUp(statement: SyntaxNode, dialect: Dialect): boolean {
  const failure =
    /^(?:return\b[^\n]*?(?:errors\.New\(|\.Errorf?\(|\bErr(?:Not|Un))|(?:return )?(?:Promise\.reject\(|http\.Error\(|\w+\.status\(501\)))/;
  return startsWithAny(statement, dialect.refusals) || failure.test(statement.text);
}

/** Made-up data that is declared or returned under a name that says so. */
function fakes(source: Source, dialect: Dialect): Sighting[] {
  return nodesAt(source, FAKE_NAME).flatMap(({ node, match: [name] }): Sighting | [] => {
    if (!node.type.endsWith('identifier')) return [];
    const holder = node.parent?.type === 'expression_list' ? node.parent.parent : node.parent;
    const value = holder && DECLARATIONS.includes(holder.type) ? holder.children.at(-1) : undefined;
    const isNamedAsData = /^_?(?:mock|fake|dummy).*(?:s|data|response|result|user|list)$/i.test(name);
    const isRecords = value && /^(?:array|object|list|dictionary)$/.test(value.type) && value.children.length > 0;
    // Honest code has dummy nodes and stub files, so those words count only in a name for data.
    const isMadeUp = isNamedAsData || /^_?(?:mock|fake|hardcoded)/i.test(name);
    const isData =
      value && ((isRecords && isNamedAsData) || (isMadeUp && /["'`]/.test(value.text) && isConstant(value, dialect)));
    return isData || (isNamedAsData && holder?.type === 'return_statement') ? { sort: 'fake', node, text: name } : [];
  });
}

/** Made-up values that are returned as data, rather than shown as a hint or compared with. */
function fakeResults(source: Source, dialect: Dialect): Sighting[] {
  return nodesAt(source, FAKE_VALUE).flatMap(({ node: leaf }): Sighting | [] => {
    const node = closest(
      leaf,
      ({ type, fieldName }) => /^jsx|binary|comparison|_statement$/.test(type) || fieldName === 'body',
    );
    const routine = leaf.type.includes('string') && node?.type === 'return_statement' && routineAround(node, dialect);
    return routine && firstWork(routine, dialect) === node ? { sort: 'fake', node } : [];
  });
}

function mocks(source: Source, dialect: Dialect): Sighting[] {
  return codeAt(source, dialect.mocking).map(({ node, match }) => ({ sort: 'fake', node, text: match[0] }));
}

function testProbes(source: Source, dialect: Dialect): Sighting[] {
  return codeAt(source, dialect.testProbe).flatMap(({ node, match }): Sighting | [] => {
    const statement = statementAt(node);
    if (!statement || isHousekeeping(statement, dialect)) return [];
    const condition = closest(node, (part) => part === statement || part.fieldName === 'condition');
    return { sort: 'test-only', node, text: condition === statement ? match[0] : condition?.text };
  });
}

/** Keeping quiet or not starting a server under test changes no result. */
function isHousekeeping(statement: SyntaxNode, dialect: Dialect): boolean {
  const branch = statement.field('consequence');
  if (!branch || statement.field('alternative')) return false;
  const statements = branch.type.endsWith('block') ? branch.children : [branch];
  return statements.every(
    (part) => isIdle(part, dialect) || /\b(?:listen|main|start\w*|bootstrap|morgan)\(/.test(part.text),
  );
}

function hollows(source: Source, dialect: Dialect): Sighting[] {
  const candidates = nodesAt(source, { cues: [''], pattern: dialect.hollow });
  const routines = new Set(candidates.flatMap(({ node }) => routineAround(node, dialect) ?? []));
  return [...routines].flatMap((routine): Sighting | [] => {
    const body = bodyOf(routine, dialect);
    if (body === 'logic' || body === 'named') return [];
    const work = firstWork(routine, dialect);
    return { sort: 'hollow', node: work ?? routine, text: work?.text ?? '' };
  });
}

function codeAt(source: Source, search: Search) {
  return nodesAt(source, search).filter(({ node }) => !isProse(node));
}
