import { isEnglish, shared, type Terms, termsOf } from './words.ts';

interface Passage {
  line: number;
  text: string;
  terms: Terms;
}

export interface Spec {
  path: string;
  passages: Passage[];
  /** The terms of what it covers, which leaves out what it names only to rule out. */
  terms: Terms;
  english: boolean;
}

const RULES_OUT = /\b(out of scope|not in scope|non-?goals?)\b/i;

export function specFrom(path: string, text: string): Spec {
  const passages: Passage[] = [];
  const covered: string[] = [];
  let open: Passage | undefined;
  let excluded = false;
  for (const [index, line] of text.split('\n').entries()) {
    if (line.startsWith('#')) excluded = RULES_OUT.test(line);
    if (!excluded) covered.push(...line.split(/(?<=\.) /).filter((sentence) => !RULES_OUT.test(sentence)));
    // A heading stays with the paragraph under it.
    if (!line.trim()) open = open && /^#.*$/.test(open.text) ? open : undefined;
    else if (open && !line.startsWith('#')) open.text += `\n${line}`;
    else {
      open = { line: index + 1, text: line, terms: new Set() };
      passages.push(open);
    }
  }
  for (const passage of passages) passage.terms = termsOf(passage.text);
  return { path, passages, terms: termsOf(covered.join('\n')), english: isEnglish(text) };
}

/** The passage that shares most with the terms; if none shares any, the first, which says what the spec is about. */
export function nearestPassage({ passages }: Spec, terms: Terms): Passage | undefined {
  const closeness = passages.map((passage) => shared(passage.terms, terms).length);
  return passages[closeness.indexOf(Math.max(...closeness))];
}
