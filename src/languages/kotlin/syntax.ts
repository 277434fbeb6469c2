import type { NodeNames } from '../../core/syntax.ts';
import { type Lexicon, withoutProse } from '../code/brackets.ts';

const LEXICON: Lexicon = {
  // With more than one dollar before it, a string takes `${` as text.
  plain: /\/\/.*|'(?:[^'\\\n]|\\.)+'|`[^`\n]*`|\$\$+(?:"""[\s\S]*?"{3,}|"(?:[^"\\\n]|\\.)*")/,
  nestsComments: true,
  templates: [
    { opening: /"""/, text: /(?:[^"$]|"(?!"")|\$(?!\{))*\$?/, closing: /"+/ },
    { opening: /"/, text: /(?:[^"$\\\n]|\\.|\$(?!\{))*\$?/, closing: /"/ },
  ],
};

export const codeOf = (text: string) => withoutProse(text, LEXICON);

/** The grammar takes `f<Type>(a)` for two comparisons, unless the type could be no value: `Typ?`, or `*`. */
export function readAs(text: string): string {
  return text.replace(/(?<=\w<)(?<!(?:class|interface) \w+<)[A-Z][\w.]*(?=>(?:\(| ?\{))/g, (type) =>
    /\w\w$/.test(type) ? `${type.slice(0, -1)}?` : '*'.padEnd(type.length),
  );
}

const TYPES = new Map([
  ['return_expression', 'return_statement'],
  ['throw_expression', 'throw_statement'],
  ['if_expression', 'if_statement'],
  ['lambda_literal', 'lambda'],
]);
/** The grammar takes these for names. */
const KEYWORDS = new Map([
  ['true', 'boolean_literal'],
  ['false', 'boolean_literal'],
  ['null', 'null_literal'],
  ['break', 'break_statement'],
  ['continue', 'continue_statement'],
]);
const FIELDS = new Map([
  ['function_body', 'body'],
  ['class_body', 'body'],
  ['function_value_parameters', 'parameters'],
  ['lambda_parameters', 'parameters'],
  ['value_arguments', 'arguments'],
]);
const BRANCHES = new Map([
  [')', 'consequence'],
  ['else', 'alternative'],
]);

export const nodeNames: NodeNames = {
  typeOf: (node) => (node.type === 'identifier' ? KEYWORDS.get(node.text) : TYPES.get(node.type)),
  fieldOf: ({ type }, parent, previous) =>
    parent.type === 'if_statement' && !type.endsWith('comment') ? BRANCHES.get(previous?.type ?? '') : FIELDS.get(type),
  isWrapper: (node) =>
    node.type === 'function_body' ||
    node.type === 'annotated_lambda' ||
    (node.type === 'value_argument' && !/^\w+ ?=(?!=)/.test(node.text)),
};
