import type { SyntaxNode } from '../../core/syntax.ts';
import { lastCallIn, oneOf, wordsIn } from '../../core/words.ts';
import type { Value } from './scope.ts';

const BINDING_FIELD = oneOf('name left pattern parameter parameters key alias');
const BINDING_PARENT = /parameter|pattern/;
const LOADS_CODE = oneOf('import jsx_element jsx_self_closing_element');
const CREATION = oneOf('object_creation_expression composite_literal');
const MOCK = /^(?:(?:vi|jest|mock)\.fn|sinon\.stub|[\w.]*Mock)\(/;
/** In spelled code, what follows the name of a method that returns a literal. */
const CONSTANT_BODY = /:?(?:\([^()]*\)|\w+)[:\w]*?(?:=>|[{:] ?return ?)(?:[\d"]|true|false)/.source;
/** A copy of a function needs few others. */
const MAX_DEFINITIONS = 20;

/** Whether code reaches only what its file defines and what comes with the language, and so none of the project. */
export function standsAlone(code: Value, isTest = false, seen = new Set<SyntaxNode>()): boolean {
  if (seen.has(code.node) || seen.size > MAX_DEFINITIONS) return seen.has(code.node);
  seen.add(code.node);
  const own = new Set<string>();
  const isAlone = (node: SyntaxNode): boolean => {
    if (!isName(node, code, isTest))
      return !LOADS_CODE.test(node.type) && !isOnOwnObject(node, code, isTest) && node.children.every(isAlone);
    if (isBinding(node)) own.add(node.text);
    return own.has(node.text) || isDefinedAlone(node, code, isTest, seen);
  };
  // A test's parameters are fixtures, which may hold anything.
  return isAlone((isTest && code.shape?.is === 'function' && code.shape.body) || code.node);
}

function isName({ type, start, parent }: SyntaxNode, { scope }: Value, isTest: boolean): boolean {
  // A copy may borrow the project's types, where a test may be a test of them.
  if (type === 'type_identifier') return isTest || CREATION.test(parent?.type);
  const isMember = scope.file.source.folded[start - 1] === '.' && scope.file.source.folded[start - 2] !== '.';
  return (type === 'identifier' && !isMember) || type.startsWith('shorthand_property_identifier');
}

/** Set-up may have put anything there. */
function isOnOwnObject({ type, text }: SyntaxNode, { scope }: Value, isTest: boolean): boolean {
  return (
    isTest &&
    (type === 'this' ||
      (type === 'attribute' && text.startsWith(`${scope.file.syntax.self}.`) && !text.includes('.assert')))
  );
}

function isBinding({ fieldName, parent, type }: SyntaxNode): boolean {
  if (!parent || parent.type.includes('invocation') || /(?:binary|boolean|instanceof)_/.test(parent.type)) return false;
  if (parent.type === 'expression_list') return parent.fieldName === 'left';
  return BINDING_FIELD.test(fieldName) || (fieldName !== 'value' && BINDING_PARENT.test(parent.type + type));
}

function isDefinedAlone(name: SyntaxNode, { scope }: Value, isTest: boolean, seen: Set<SyntaxNode>): boolean {
  const { noise, builtIn } = scope.file.syntax;
  const definition = scope.lookUp(name.text).at(-1) ?? classNamed(name.text, scope.value(name));
  if (!definition) return noise.test(name.text) || builtIn.test(name.text);
  // A collection that tests share may be filled by set-up.
  const mayBeFilled = isTest && /^[[{]|^new /.test(definition.node.text);
  return !mayBeFilled && standsAlone(definition, false, seen);
}

function classNamed(name: string, { node, scope }: Value): Value | undefined {
  const at = scope.file.mentions(`class ${name}`)
    ? scope.file.source.folded.search(`\\bclass ${name.replaceAll('$', '\\$')}\\b`)
    : -1;
  const found = at < 0 ? undefined : scope.file.source.tree().root.at(at).parent;
  return found?.type.includes('class') && found.start !== node.parent?.start ? scope.value(found) : undefined;
}

const verdicts = new WeakMap<SyntaxNode, boolean>();

/** The function or class of the test file that a value comes from, if that makes no use of the project. */
export function localSourceOf(subject: Value): string | undefined {
  const { inlined, scope } = subject;
  if (!inlined.includes('(')) return undefined;
  const [first = ''] = wordsIn(inlined.replace(/^new /, ''));
  const called = lastCallIn(inlined);
  const name = inlined.includes(`.${called}(`) ? first : called;
  const definition = scope.callee(name, 0) ?? classNamed(name, subject);
  if (!definition) return undefined;
  const isAlone = verdicts.get(definition.node) ?? standsAlone(definition);
  verdicts.set(definition.node, isAlone);
  return isAlone ? name : undefined;
}

/** Whether a call only gives back what the test told a mock, an object or a subclass of its own to answer. */
export function isOnStandIn({ bare, written }: Value): boolean {
  const { shape, scope } = bare;
  const links = shape?.is === 'chain' && written.endsWith(')') ? shape.links : [];
  const [first, last] = [links[0], links.at(-1)];
  if (!first || !last || links.length > 2) return false;
  const owner = shape?.is === 'chain' && shape.root ? scope.value(shape.root) : scope.lookUp(first.name).at(-1);
  const made = owner?.resolved.written ?? '';
  if (!owner || owner.shape?.is === 'function') return false;
  if (MOCK.test(made)) return links.length === 1 || scope.file.mentions(`.${last.name}.return_value =`);
  const definition = classNamed(wordsIn(made.replace(/^new /, ''))[0] ?? '', owner)?.written ?? made;
  const name = last.name.replaceAll('$', '\\$');
  return definition.includes(last.name) && new RegExp(`\\b${name}${CONSTANT_BODY}`).test(definition);
}
