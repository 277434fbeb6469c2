import type { Declaration } from '../../core/facts/code.ts';
import { lineFinder } from '../../core/text.ts';
import type { Extractors, Source } from '../language.ts';
import { namesIn } from '../modules/text.ts';
import { commentsOf, withoutComments } from './comments.ts';
import { functionsNamed } from './functions.ts';
import { handlersOf } from './handlers.ts';
import { blameMarkers } from './markers.ts';
import { specialCasesOf } from './special-cases.ts';
import { stubSignsOf } from './stubs.ts';
import type { CodeTable } from './table.ts';

/** After `extends`, in brackets, or after a colon. */
const BASES = /\bextends ([\w.]+)|^[ \t]*class \w+\(([^():]*)\):|\b(?:class|object) [^{\n]*? : ([\w.]+)/gm;

export function extractorsFor(table: CodeTable): Extractors {
  return {
    syntaxFaults: (source) => blameMarkers(source.text, () => table.faults(source)),
    comments: (source) => commentsOf(source, table),
    stubSigns: (source) => stubSignsOf(source, table),
    specialCases: (source) => specialCasesOf(source, table),
    handlers: (source) => handlersOf(source, table),
    functionsNamed: (source) => (name) => functionsNamed(name, source, table),
    bareCode: (source) => withoutComments(source, table),
    declarations: (source) => declarationsOf(source, table),
    baseClasses: ({ text }) => namesIn(text, BASES),
  };
}

/** Read from the text, since the tree lacks what was folded. A body runs to the next declaration that is not inside it. */
function declarationsOf({ text }: Source, table: CodeTable): Declaration[] {
  const lineAt = lineFinder(text);
  const lines = text.split('\n');
  const found = [...text.matchAll(table.declarations)].map((match) => {
    const line = lineAt(match.index);
    return { match, line, indent: lines[line - 1]?.search(/\S/) ?? 0 };
  });
  return found.map(({ match, line, indent }, index) => {
    let next = index + 1;
    while ((found[next]?.indent ?? 0) > indent) next++;
    const body = text.slice(match.index + match[0].length, found[next]?.match.index);
    return { name: match.slice(1).join(''), line, asserts: !match.groups?.type && table.assertion.test(body) };
  });
}
