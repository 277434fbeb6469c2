import { parse, type TNode } from 'txml/txml';
import { lineFinder } from '../../../core/text.ts';
import { malformed, once } from './entry.ts';

export interface Element {
  name: string;
  text: string;
  line: number;
  attributes: Readonly<Record<string, string | null>>;
  children: Element[];
}

export const xmlElements = once(({ text }) => {
  const lineAt = lineFinder(text);
  // The parser keeps no positions, and reads `script` and `style` as HTML does; a marked name avoids both.
  const marked = text.replace(/<(\/?)([A-Za-z][\w.:-]*)/g, (_tag, slash, name, offset) =>
    slash ? `</_${name}` : `<_${name} line="${lineAt(offset)}"`,
  );
  try {
    return elementsOf(parse(marked));
  } catch (error) {
    throw malformed('XML', error);
  }
});

export function textOf({ children }: Element, name: string): string | undefined {
  return children.find((child) => child.name === name)?.text;
}

function elementsOf(nodes: readonly (TNode | string)[]): Element[] {
  return nodes
    .filter((node) => typeof node !== 'string')
    .map(({ tagName, attributes, children }) => ({
      name: tagName.slice(1),
      text: children.filter((child) => typeof child === 'string').join(''),
      line: Number(attributes.line),
      attributes,
      children: elementsOf(children),
    }));
}
