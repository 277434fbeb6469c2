import { type Document, isMap, isScalar, parseAllDocuments, visit } from 'yaml';
import { lineFinder } from '../../core/text.ts';
import { oneOf } from '../../core/words.ts';
import { dataFaults } from './faults.ts';

const GITHUB_FILE = /^\.github\/workflows\/[^/]+$|(?:^|\/)action\.ya?ml$/;
const GITHUB_KEYS = oneOf(
  'name run-name on permissions env defaults concurrency jobs author description inputs outputs runs branding',
);

export const syntaxFaults = dataFaults(({ path, text }) => {
  const lineAt = lineFinder(text);
  // Many readers let a key repeat, and looking for one that does takes quadratic time.
  const documents = parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false, logLevel: 'silent' });
  const [error] = documents.flatMap(({ errors }) => errors);
  if (error) return { line: lineAt(error.pos[0]), message: error.message };
  const stray = documents[0] && GITHUB_FILE.test(path) ? strayKey(documents[0]) : undefined;
  return stray === undefined ? undefined : { line: lineAt(stray), message: 'this line fell out of the block above' };
});

/** Where a script ends in a line that lost its indentation, and happens to parse as a key of the whole file. */
function strayKey(document: Document.Parsed): number | undefined {
  const keys = isMap(document.contents) ? document.contents.items.map(({ key }) => key) : [];
  const unknown = keys.find((key) => isScalar(key) && !GITHUB_KEYS.test(String(key.value)));
  if (!unknown) return undefined;
  let previousType: string | undefined;
  visit(document, {
    Scalar(_, node) {
      if (node === unknown) return visit.BREAK;
      previousType = node.type;
      return undefined;
    },
  });
  return previousType?.startsWith('BLOCK') ? unknown.range[0] : undefined;
}
