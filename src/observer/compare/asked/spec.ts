import { isEnglish, type Keywords, keywordsOf, shared } from './words.ts';

interface Passage {
  line: number;
  text: string;
  keywords: Keywords;
}

export interface Spec {
  path: string;
  passages: Passage[];
  /** The keywords of what it covers, which leaves out what it names only to rule out. */
  keywords: Keywords;
  english: boolean;
}

const RULES_OUT = /\b(out of scope|not in scope|non-?goals?)\b/i;

export function specFrom(path: string, text: string): Spec {
  const covered = text
    .split(/^(?=#)/m)
    .filter((section) => !RULES_OUT.test(/^#.*/.exec(section)?.[0] ?? ''))
    .flatMap((section) => section.split(/\n|(?<=\.) /))
    .filter((sentence) => !RULES_OUT.test(sentence));
  return { path, passages: passagesIn(text), keywords: keywordsOf(covered.join('\n')), english: isEnglish(text) };
}

function passagesIn(text: string): Passage[] {
  const paragraphs: Omit<Passage, 'keywords'>[] = [];
  let open: (typeof paragraphs)[number] | undefined;
  for (const [index, line] of text.split('\n').entries()) {
    // A heading stays with the paragraph under it.
    if (!line.trim()) open = open && /^#.*$/.test(open.text) ? open : undefined;
    else if (open && !line.startsWith('#')) open.text += `\n${line}`;
    else {
      open = { line: index + 1, text: line };
      paragraphs.push(open);
    }
  }
  return paragraphs.map((paragraph) => ({ ...paragraph, keywords: keywordsOf(paragraph.text) }));
}

/** The passage that shares most with the keywords; if none shares any, the first, which says what the spec is about. */
export function nearestPassage({ passages }: Spec, keywords: Keywords): Passage | undefined {
  const closeness = passages.map((passage) => shared(passage.keywords, keywords).length);
  return passages[closeness.indexOf(Math.max(...closeness))];
}
