import type { Layout } from '../outline.ts';

// A test under another name is merely never folded, which costs time and no accuracy.
const TEST =
  /^(?:[xf]?it|x?test|specify|t\.test)\b(?!\.(?:before|after|use|extend|setTimeout))(?:[\w.]*\(\s*(?:['"`]|$)|[\w.]*\.(?:each|for)\b)/;
const SUITE = /^(?:[xf]?describe|suite|context|test\.describe(?!\.configure))\b/;
const DECLARATION = /^(?:export (?:default )?)?(?:async |abstract )?(function\*?|class|const|let) ([\w$]+)(.*)/;
/** A method, or a field that holds a function. */
const METHOD =
  /^(?:(?:public|protected|private|static|override|readonly|async|get|set) )*([\w$]+)(?:[(<]| = .*\().*(?<!;)$/;

const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/;
/** With the templates on one line that its holes may hold. */
const TEMPLATE = /`(?:[^`\\$]+|\\[\s\S]|\$\{(?:[^`{}\n]*`[^`\\\n]*`)+|\$)*`?/;
/** Where a slash cannot be a division. */
const REGEX = /\/(?<=[(,=:[!&|?] ?\/)(?:[^\\/[\n]|\\.|\[(?:[^\]\\\n]|\\.)*\])+\//;
const EXPRESSION_START = /(?:^\s*|(?:[(,=:[{+?]|=>|return) ?)(?:[\w.]+(?:\(.*\))?)?$/;

/** A hole that is left open holds the backtick at which the template seemed to end. */
function hasClosedHoles(template: string): boolean {
  const from = template.indexOf('${');
  const holes = from < 0 ? '' : template.slice(Math.max(0, from - 1)).replace(/\\[\s\S]/g, '');
  let depth = 0;
  for (const brace of holes.match(/\$?\{|\}/g) ?? []) {
    if (brace === '}') depth = Math.max(0, depth - 1);
    else if (brace === '${' || depth > 0) depth++;
  }
  return depth === 0;
}

export const layout: Layout = {
  prose: new RegExp(`${COMMENT.source}|${TEMPLATE.source}|${REGEX.source}`),
  isDoubtful(found, lead) {
    if (!found.includes('`') && !found.includes('/*')) return false;
    // The slash may have opened a regular expression, and the quote may be an apostrophe in JSX.
    if (lead.includes('/') || (found.startsWith("'") && /\w$/.test(lead))) return true;
    const isTemplate = found.startsWith('`');
    if (isTemplate && !hasClosedHoles(found)) return true;
    const opensSeveralLines = (isTemplate || found.startsWith('/*')) && found.includes('\n');
    // Anywhere else it may be text in JSX.
    return opensSeveralLines && !EXPRESSION_START.test(lead);
  },
  unitOf(line, annotations, group) {
    if (group?.name) {
      const name = METHOD.exec(line)?.[1];
      return name ? { name } : undefined;
    }
    if (SUITE.test(line)) return { isGroup: true, isScope: true };
    if (TEST.test(line)) return {};
    const [, keyword, name, rest = ''] = DECLARATION.exec(line) ?? [];
    // `let a, b` declares more than its name says.
    return name && !rest.startsWith(',') && !annotations ? { name, isGroup: keyword === 'class' } : undefined;
  },
};
