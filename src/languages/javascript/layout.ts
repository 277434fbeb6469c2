import type { Layout } from '../outline.ts';

// A test under another name is merely never folded, which costs time and no accuracy.
const TEST =
  /^(?:[xf]?it|x?test|specify|t\.test)\b(?!\.(?:before|after|use|extend|setTimeout))(?:[\w.]*\(\s*(?:['"`]|$)|[\w.]*\.(?:each|for)\b)/;
const SUITE = /^(?:[xf]?describe|suite|context|test\.describe(?!\.configure))\b/;
const DECLARATION = /^(?:export (?:default )?)?(?:async |abstract )?(function\*?|class|const|let) ([\w$]+)(.*)/;
/** A method, or a field that holds a function. */
const METHOD =
  /^(?:(?:public|protected|private|static|override|readonly|async|get|set) )*([\w$]+)(?:[(<]| = .*\().*(?<!;)$/;

export const layout: Layout = {
  prose: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|`[^`\\]*(?:\\[\s\S][^`\\]*)*`?/,
  unitOf(line, annotations, group) {
    if (group?.name) {
      const name = METHOD.exec(line)?.[1];
      return name ? { name } : undefined;
    }
    if (SUITE.test(line)) return { isGroup: true };
    if (TEST.test(line)) return {};
    const [, keyword, name, rest = ''] = DECLARATION.exec(line) ?? [];
    // `let a, b` declares more than its name says.
    return name && !rest.startsWith(',') && !annotations ? { name, isGroup: keyword === 'class' } : undefined;
  },
};
