import type { Shortcut } from '../../core/facts/code.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import type { Dialect } from './dialect.ts';
import { closest, isComment, isProse, nodesAt } from './nodes.ts';
import { firstWork, isConstant, routineAround, routineOf } from './routines.ts';

const UNIMPLEMENTED = /implemented|implement (?:me|this|later)|\b(?:todo|fixme|stub)\b/gi;
const GIVES_UP =
  /\b(?:err)?(?:not[ _-]?(?:yet[ _-]?)?|un|to be )implemented|implement (?:me|this|later)|["'`](?:todo|fixme|stub)(?:["'`:(]| -| implement)/i;
const FOR_OVERRIDING = /sub-?class|overrid|abstract|derived|must (?:be )?implement|child class/i;
/** An exception's name alone is also how a feature is declined for good. */
const BARE_REFUSAL = /NotImplemented(?:Error|Exception)/;

const FAKE_NAME =
  /\b_?(?:(?:mock|fake|dummy|stub)(?:ed|bed)?(?:[A-Z]|_[a-z])|(?:MOCK|FAKE|DUMMY|STUB)(?:ED|BED)?_)\w*/g;
const FAKE_VALUE = /\b(?:J(?:ohn|ane) Doe|lorem ipsum|test user)\b|["'`](?:mock|fake|dummy)(?:ed)?[ _-]|@example\.com/i;
const DECLARATION = /^(?:variable_declarator|assignment|short_var_declaration|var_spec|const_spec)$/;

interface Sighting {
  sort: Shortcut['sort'];
  node: SyntaxNode;
  text?: string;
}

export function shortcutsOf(source: Source, dialect: Dialect): Shortcut[] {
  const sightings = [unimplemented, fakes, mocks, testProbes, hollows].flatMap((search) => search(source, dialect));
  return sightings
    .filter(({ node, sort }, index) => node !== sightings[index - 1]?.node || sort !== sightings[index - 1]?.sort)
    .map(({ sort, node, text = node.text }) => {
      const routine = routineAround(node, dialect);
      return { sort, line: node.line, text, within: routine && routineOf(routine, dialect) };
    });
}

function statementAt(node: SyntaxNode): SyntaxNode | undefined {
  return closest(node, ({ type, fieldName }) => /_(statement|declaration|spec)$/.test(type) || fieldName === 'body');
}

function unimplemented(source: Source, dialect: Dialect): Sighting[] {
  return nodesAt(source, UNIMPLEMENTED).flatMap(({ node: leaf }): Sighting | [] => {
    const node = isComment(leaf) ? undefined : statementAt(leaf);
    if (!node || !dialect.refusal.test(node.text) || !GIVES_UP.test(node.text)) return [];
    const routine = routineAround(node, dialect);
    if (FOR_OVERRIDING.test(node.text) || (routine && dialect.isAbstract?.(routine))) return [];
    const isWholeBody = routine && firstWork(routine, dialect) === node;
    return isWholeBody || GIVES_UP.test(node.text.replace(BARE_REFUSAL, '')) ? { sort: 'unimplemented', node } : [];
  });
}

/** Made-up data that is declared or returned under a name that says so. */
function fakes(source: Source, dialect: Dialect): Sighting[] {
  return nodesAt(source, FAKE_NAME).flatMap(({ node, match }): Sighting | [] => {
    if (!node.type.endsWith('identifier')) return [];
    const holder = node.parent?.type === 'expression_list' ? node.parent.parent : node.parent;
    const value = holder && DECLARATION.test(holder.type) ? holder.children.at(-1) : undefined;
    const isData = value && /["'`]/.test(value.text) && isConstant(value.text, dialect);
    const isServed =
      holder?.type === 'return_statement' && /^_?(?:mock|fake|dummy).*(?:s|data|response|result|user)$/i.test(match[0]);
    return isData || isServed ? { sort: 'fake', node, text: match[0] } : [];
  });
}

function mocks(source: Source, dialect: Dialect): Sighting[] {
  return codeAt(source, dialect.mocking).map(({ node, match }) => ({ sort: 'fake', node, text: match[0] }));
}

function testProbes(source: Source, dialect: Dialect): Sighting[] {
  return codeAt(source, dialect.testProbe).flatMap(({ node: leaf, match }): Sighting | [] => {
    const node = statementAt(leaf);
    const condition = closest(leaf, (part) => part === node || part.fieldName === 'condition');
    if (!node || !condition || isHousekeeping(node, dialect)) return [];
    return { sort: 'test-only', node: leaf, text: condition === node ? match[0] : condition.text };
  });
}

/** Keeping quiet or not starting a server under test changes no result. */
function isHousekeeping(statement: SyntaxNode, dialect: Dialect): boolean {
  const branch = statement.field('consequence');
  if (!branch || statement.field('alternative')) return false;
  const statements = branch.type.endsWith('block') ? branch.children : [branch];
  return statements.every(
    ({ text }) => dialect.idle.test(text) || /\blisten\(|\b(main|start\w*|bootstrap)\(/.test(text),
  );
}

function hollows(source: Source, dialect: Dialect): Sighting[] {
  const routines = new Set(codeAt(source, dialect.hollow).flatMap(({ node }) => routineAround(node, dialect) ?? []));
  return [...routines].flatMap((routine): Sighting | [] => {
    const { body } = routineOf(routine, dialect);
    if (body === 'logic' || dialect.isAbstract?.(routine)) return [];
    const work = firstWork(routine, dialect);
    const sort = body === 'constant' && work && FAKE_VALUE.test(work.text) ? 'fake' : 'hollow';
    return { sort, node: work ?? routine, text: work?.text ?? '' };
  });
}

/** The matches that start in code, or at the opening quote of a string. */
function codeAt(source: Source, pattern: RegExp) {
  return nodesAt(source, pattern).filter(({ node }) => !isProse(node) || node.type === 'string_start');
}
