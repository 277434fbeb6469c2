import type { Hunk } from './hunks.ts';

/** The ways in which a line declares a name, across languages. */
const DECLARES = [
  /\b(?:function\*?|def|fn|func(?: \([^)]*\))?|class|interface|type|struct|enum) +([\w$]+)/,
  /^(?:export )?(?:const|let|var) ([\w$]+)/,
  /^([A-Z_]+) =|\bstatic (?:final )?\S+ (\w+) =/,
  // A method.
  /^\s*(?:[\w<>[\],]+ )*(?!(?:if|for|while|switch|catch|describe|it|test)\b)([\w$]+)\(.*\{$/,
  // A CSS selector.
  /^[.#]([\w-]+)/,
];

function nameDeclaredBy(line: string): string | undefined {
  const start = line.slice(0, 200);
  for (const pattern of DECLARES) {
    const match = pattern.exec(start);
    if (match) return match[1] ?? match[2];
  }
  return undefined;
}

/** The line of the innermost declaration that a hunk is in, or else of the first that it makes. */
export function headOf({ scopes, added, removed }: Hunk): string | undefined {
  return scopes.findLast(nameDeclaredBy) ?? added.find(nameDeclaredBy) ?? removed.find(nameDeclaredBy);
}

export function declaredIn(hunk: Hunk): string | undefined {
  return nameDeclaredBy(headOf(hunk) ?? '');
}

/** A hunk that adds several top-level declarations, as one piece for each. */
export function byDeclaration(hunk: Hunk): Hunk[] {
  if (hunk.removed.length > 0 || hunk.scopes.length > 0) return [hunk];
  const starts = hunk.added.flatMap((line, index) => (hunk.added[index - 1] === '' && /^\S/.test(line) ? index : []));
  return [0, ...starts].map((start, index) => ({ ...hunk, added: hunk.added.slice(start, starts[index]) }));
}

/** The text under a declaration's first line: up to the next line that is indented no deeper. */
export function bodyOf(head: string, text: string): string {
  const rest = text.slice(text.indexOf(head));
  const end = rest.search(new RegExp(`\\n[ \\t]{0,${head.search(/\S/)}}[^\\s){]`));
  return end < 0 ? rest : rest.slice(0, end);
}
