import type { Export } from '../../core/facts/modules.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Extractors } from '../language.ts';
import { type Piece, qualified, signature } from '../modules/signature.ts';

const VISIBLE_MODIFIERS = ['protected', 'static', 'abstract', 'final', 'sealed'];
const CLAUSES = ['throws', 'superclass', 'super_interfaces', 'extends_interfaces'];

export const exportFacts: Extractors = {
  exports: (source) => exportsIn(source.tree().root, undefined, false),
};

function exportsIn(body: SyntaxNode, owner: string | undefined, inInterface: boolean): Export[] {
  return body.children.flatMap((node) => {
    if (node.type === 'enum_body_declarations') return exportsIn(node, owner, false);
    const words = node.children.find(({ type }) => type === 'modifiers')?.parts.map(({ type }) => type) ?? [];
    const isPublic = inInterface ? !words.includes('private') : words.includes('public') || words.includes('protected');
    return isPublic || node.type === 'enum_constant' ? declared(node, words, owner, inInterface) : [];
  });
}

function declared(node: SyntaxNode, words: string[], owner: string | undefined, inInterface: boolean): Export[] {
  // An interface implies the modifiers of its members, but for `static` on a method.
  const notImplied = node.type === 'method_declaration' ? ['static'] : [];
  const modifiers = (inInterface ? notImplied : VISIBLE_MODIFIERS).flatMap((word) =>
    words.includes(word) ? `${word} ` : [],
  );
  const entry = (name: string, shown: Piece[], compared = shown) => ({
    name,
    owner,
    line: node.field('name')?.line ?? node.line,
    signature: signature([...modifiers, ...shown], [...modifiers, ...compared]),
  });

  const name = node.field('name')?.text;
  if (!name) {
    const fields = node.fields('declarator').map((declarator) => declarator.field('name')?.text ?? '');
    return fields.map((field) => entry(field, [node.field('type'), ' ', field]));
  }
  if (node.type === 'enum_constant') return [entry(name, [name])];

  const parameters = node.field('parameters');
  const tail = node.children.filter(({ type }) => CLAUSES.includes(type)).flatMap((clause) => [' ', clause]);
  const members = node.field('body');
  if (members?.type.endsWith('_body') && members.type !== 'constructor_body') {
    const kind = node.type.replace(/(_type)?_declaration$/, '');
    const head = entry(name, [`${kind} `, name, node.field('type_parameters'), parameters, ...tail]);
    return [head, ...exportsIn(members, qualified(owner, name), kind === 'interface' || kind === 'annotation')];
  }
  const around = (list: Piece[]) => [node.field('type_parameters'), node.field('type'), ' ', name, ...list, ...tail];
  const types = ['(', ...(parameters?.children ?? []).flatMap(parameterType), ')'];
  const isAbstract = words.includes('abstract') || (inInterface && !members && !node.field('value'));
  return [{ ...entry(name, around([parameters]), around(types)), required: isAbstract }];
}

function parameterType({ parts }: SyntaxNode): Piece[] {
  const isOwnBusiness = ({ type, fieldName }: SyntaxNode) =>
    type === 'modifiers' || type === 'variable_declarator' || fieldName === 'name';
  return [...parts.filter((part) => !isOwnBusiness(part)), '·'];
}
