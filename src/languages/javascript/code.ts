import { SLASH_COMMENTS } from '../code/comments.ts';
import { extractorsFor } from '../code/dialect.ts';
import { faults } from './faults.ts';

export const codeFacts = extractorsFor({
  faults,
  comments: SLASH_COMMENTS,
  routines: ['function_declaration', 'function_expression', 'arrow_function', 'method_definition'],
  hollow:
    /\{(?=\s*(?:[}/]|return|throw|console|void|logger))|=>(?=\s*(?:[-\d'"`[(]|true|false|null|undefined|Promise))/g,
  constants: ['NaN', 'new Map', 'new Set', 'new Date', 'Promise.resolve'],
  idle: ['console.', 'logger.', 'this.logger.', 'void _', ';'],
  refusals: ['throw new ', 'throw Error(', 'throw "', "throw '"],
  mocking: {
    cues: ['mock', 'faker', '.fn(', '.stub(', '.spyon('],
    pattern:
      /\b(?:jest|vi|sinon)\.(?:fn|mock|stub|spyOn)\b|\bfrom ['"](?:@faker-js\/faker|faker|[^'"\n]*\/(?:_*mocks?_*(?:\/[^'"\n]*)?|mock[-_]?[dD]ata[.\w]*))['"]/g,
  },
  testProbe: {
    cues: ['.env', 'typeof jest', 'typeof vi', 'window.cypress'],
    pattern:
      /\b(?:\w*ENV|MODE)['"\]]*\s*[!=]==?\s*['"`]test(?:ing)?['"`]|['"]test['"]\s*[!=]==?\s*process\.env\b|\benv(?:\.|\[['"])(?:VITEST\w*|JEST_WORKER_ID|NODE_TEST_CONTEXT|TEST_MODE|TESTING|IS_TEST)\b(?!['"\]]*\s*=[^=])|\btypeof (?:jest|vi)\s*[!=]|\bwindow\.Cypress\b/g,
  },
  suppression: {
    cues: ['@ts-ignore', '@ts-nocheck', 'lint-disable', 'lint:disable', 'lint-ignore', 'biome-ignore', 'nosonar'],
    pattern:
      /\/[/*][/*\s]{0,40}(?:(?<types>@ts-(?:ignore|nocheck)\b)|(?:(?:es|ox)lint-disable(?:-next-line|-line)?|tslint:disable(?:-next-line|-line)?|deno-lint-ignore(?:-file)?)(?=[ \t]*(?:$|--)|\s*\*\/)|biome-ignore(?:-all|-start)? lint(?=:)|NOSONAR\b)/gm,
  },
});
