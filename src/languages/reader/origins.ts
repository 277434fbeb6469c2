import type { Assertion } from '../../core/facts/tests.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { lastCallIn, oneOf, wordsIn } from '../../core/words.ts';
import type { Value } from './scope.ts';
import type { Meaning } from './test-language.ts';

const BINDING_FIELD = oneOf('name left pattern parameter parameters key alias');
const BINDING_PARENT = /parameter|pattern/;
const LOADS_CODE = oneOf('import jsx_element jsx_self_closing_element');
const RUNS_TYPE = oneOf('object_creation_expression composite_literal superclass');
const PART_OF_TYPE = oneOf('generic_type scoped_type_identifier qualified_type');
const MOCK = /^(?:(?:vi|jest|mock)\.fn|sinon\.stub|[\w.]*Mock)\(/;
/** In spelled code, what follows the name of a method that returns a literal. */
const CONSTANT_BODY = /:?(?:\([^()]*\)|\w+)[:\w]*?(?:=>|[{:] ?return ?)(?:[\d"]|true|false)/.source;
/** A copy of a function needs few others. */
const MAX_DEFINITIONS = 20;

/** Whether code reaches only what its file defines and what comes with the language, and so none of the project. */
export function standsAlone(code: Value, isTest = false, seen = new Set<SyntaxNode>()): boolean {
  if (seen.has(code.node) || seen.size > MAX_DEFINITIONS) return seen.has(code.node);
  seen.add(code.node);
  const { noise } = code.scope.file.syntax;
  const test = isTest && code.shape?.is === 'function' ? code.shape : undefined;
  // A test's parameters may hold anything.
  const fixtures = test?.parameters.flat().map(({ name }) => name) ?? [];
  const own = new Set<string>();
  const isAlone = (node: SyntaxNode): boolean => {
    if (!isName(node, code, isTest))
      return !LOADS_CODE.test(node.type) && !isOnOwnObject(node, code, isTest) && node.children.every(isAlone);
    if (isBinding(node)) own.add(node.text);
    if (own.has(node.text)) return true;
    return fixtures.includes(node.text) ? noise.test(node.text) : isDefinedAlone(node, code, isTest, seen);
  };
  return isAlone(test?.body ?? code.node);
}

function isName({ type, start, parent }: SyntaxNode, { scope }: Value, isTest: boolean): boolean {
  // A copy may borrow the project's types, where a test may be a test of them.
  if (type === 'type_identifier') return isTest || runsType(parent);
  const isMember = scope.file.source.folded[start - 1] === '.' && scope.file.source.folded[start - 2] !== '.';
  return (type === 'identifier' && !isMember) || type.startsWith('shorthand_property_identifier');
}

/** Making or extending a type runs its code. */
function runsType(user: SyntaxNode | undefined): boolean {
  return PART_OF_TYPE.test(user?.type) ? runsType(user?.parent) : RUNS_TYPE.test(user?.type);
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
  const at =
    name && scope.file.mentions(`class ${name}`)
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

/** Whether a call goes to a mock, an object or a subclass of the test's own, rather than to the project's code. */
export function standInOf({ bare, written }: Value): Assertion['standIn'] {
  const { shape, scope } = bare;
  if (shape?.is !== 'chain' || !written.endsWith(')') || shape.links.length > 2) return undefined;
  const [first, last] = [shape.links[0], shape.links.at(-1)];
  if (!first || !last) return undefined;
  const bound = shape.root ? scope.value(shape.root) : scope.lookUp(first.name).at(-1);
  if (bound?.shape?.is === 'function') return undefined;
  const made = bound?.resolved.written ?? (first === last ? '' : first.name);
  if (MOCK.test(made))
    return first === last || scope.file.mentions(`.${last.name}.return_value =`) ? 'answer' : undefined;
  const definition = classNamed(wordsIn(made.replace(/^new /, ''))[0] ?? '', bare)?.written ?? made;
  return definition.includes(last.name) ? methodIn(definition, last.name.replaceAll('$', '\\$')) : undefined;
}

function methodIn(definition: string, name: string): Assertion['standIn'] {
  if (new RegExp(`\\b${name}${CONSTANT_BODY}`).test(definition)) return 'answer';
  const isSubclass = /^class \w+(?: extends |\()|^new \w+\([^()]*\)\{/.test(definition);
  const overrides = isSubclass && new RegExp(`[^.\\w]${name}\\([^()]*\\)[:{-]`).test(definition);
  return overrides && !new RegExp(`super(?:\\(\\))?\\.${name}\\b`).test(definition) ? 'override' : undefined;
}

/** What it means to assign to a member. A name may as well hold data, or the original that is being put back. */
export function replacement(node: SyntaxNode, member: Value | undefined, value: Value | undefined): Meaning {
  const target = `${member?.written}(`;
  if (value?.node.type !== 'identifier' || value.resolved.shape?.is === 'function') {
    return { assertions: [], modifiers: [{ effect: 'mock', node, target }] };
  }
  return { assertions: [], restores: target };
}
