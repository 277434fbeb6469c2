import type { Grammar, SyntaxNode } from '../../core/syntax.ts';
import { oneOf } from '../../core/words.ts';
import { type OxcNode, oxcNodes } from '../../parsers/oxc.ts';

/** Ordinary names that the grammar takes for keywords. */
const KEYWORDS = oneOf('abstract accessor as declare in instanceof namespace readonly satisfies type unique using');
/** The keys under which a node holds a whole type. */
const TYPE_KEYS = oneOf('typeAnnotation params constraint default');

/** Newer keywords, and the older ones or the blanks that stand in for them. */
const newerSyntax = (): [RegExp, string][] => [
  [/(?<=\bexport\s{1,9})type(?=\s*\*)|(?<=\bimport\s{1,9})defer(?=\s*\*)|\baccessor(?= [#\w])/g, ''],
  [/(?<=\bexport\b[^;]{0,500}\bfrom\s*['"][^'"\n]*['"]\s*)with\s*\{[^{}]*\}/g, ''],
  [/\b(?:await )?using(?= [\w$]+ =)/g, 'const'],
  [/(?<!declare )\bglobal(?=\s*\{)/g, ''],
];

/**
 * Fills what the grammar has most trouble with, and no check looks into, with underscores: text in JSX, and the types
 * that reach into what it rejected. oxc says where those are.
 */
export function respell(text: string, rejected: readonly SyntaxNode[], grammar: Grammar): string | undefined {
  const nodes = oxcNodes(text, grammar === 'tsx' ? 'tsx' : 'ts');
  if (!nodes) return undefined;
  const isNearRejection = ({ start, end }: OxcNode) => rejected.some((node) => start <= node.end && end >= node.start);
  const units = text.split('');
  for (const node of nodes) {
    const filling = fillingFor(node, isNearRejection);
    for (let at = 0; at < filling.length; at++) units[node.start + at] = filling.charAt(at);
  }
  return newerSyntax().reduce(
    (result, [pattern, older]) => result.replace(pattern, (found) => older.padEnd(found.length)),
    units.join(''),
  );
}

/** Empty for a node that stays. Nodes come innermost first, so a filling covers those within it. */
function fillingFor(node: OxcNode, isNearRejection: (node: OxcNode) => boolean): string {
  const { type, name, holder, parent } = node;
  const filled = '_'.repeat(node.end - node.start);
  if (type === 'JSXText' || (type === 'Identifier' && KEYWORDS.test(name))) return filled;
  if (type === 'Literal' && parent?.type === 'JSXAttribute') return `"${filled.slice(2)}"`;
  if (isLeftOut(node)) return ' '.repeat(filled.length);
  if (parent?.type === 'TSInterfaceBody') return isNearRejection(parent) ? `${filled.slice(1)};` : '';
  const isType = type.startsWith('TS') && !['TSTypeAnnotation', 'TSParameterProperty'].includes(type);
  return isType && TYPE_KEYS.test(holder) && isNearRejection(statementOf(node)) ? filled : '';
}

function statementOf(node: OxcNode): OxcNode {
  let outer = node;
  while (outer.parent && outer.holder !== 'body') outer = outer.parent;
  return outer;
}

/** The type arguments of a tagged template, and an overload of a default export. */
function isLeftOut({ type, holder, parent, declaration }: OxcNode): boolean {
  if (type === 'ExportDefaultDeclaration') return declaration?.type === 'TSDeclareFunction' && !declaration.id;
  return holder === 'typeArguments' && parent?.type === 'TaggedTemplateExpression';
}
