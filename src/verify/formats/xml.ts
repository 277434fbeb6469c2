import { parseXml, XmlElement } from '@rgrove/parse-xml';

/** Runners copy what tests print into their reports, with characters that XML forbids. */
export function xmlRoot(text: string): XmlElement | null {
  const legal = text.replace(/[^\P{Cc}\n\t]|&#(?:x1[\da-f]|2[0-9]|0);/giu, '');
  return parseXml(legal).root;
}

/** The elements of a name, at any depth. */
export function elementsNamed(name: string, parent: XmlElement | null): XmlElement[] {
  const children = parent?.children.filter((child) => child instanceof XmlElement) ?? [];
  return children.flatMap((child) => (child.name === name ? child : elementsNamed(name, child)));
}
