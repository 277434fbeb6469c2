import { extractorsFor } from '../code/dialect.ts';
import { faults } from './faults.ts';

export const codeFacts = extractorsFor({
  faults,
  commentOpener: /\/[/*]/g,
  routines: ['function_declaration', 'function_expression', 'arrow_function', 'method_definition'],
  hollow:
    /\b(?:return\b|throw\b)|=>(?=\s*(?:[-\d'"`[]|\(\{|true|false|null|undefined|Promise))|\{(?=\s*(?:\}|\/[/*]))/g,
  constantWord: /^(?:true|false|null|undefined|NaN|new|Map|Set|Promise\.resolve)$/,
  idle: /^(?:(?:console|(?:this\.)?log(?:ger)?)\.\w+\(|void \w+;?$|;)/,
  refusal: /^(?:throw\b|(?:return\s+)?Promise\.reject\(|(?:return\s+)?\w+\.status\(501\))/,
  mocking:
    /\b(?:jest|vi|sinon)\.(?:fn|mock|stub|spyOn)\(|\bfrom ['"](?:@faker-js\/faker|faker|[^'"\n]*\/(?:_*mocks?_*(?:\/[^'"\n]*)?|mock[-_]?data[.\w]*))['"]/gi,
  testProbe:
    /\b(?:NODE_ENV|MODE)['"\]]*\s*[!=]==?\s*['"`]test(?:ing)?['"`]|['"]test['"]\s*[!=]==?\s*process\.env\b|\benv(?:\.|\[['"])(?:VITEST\w*|JEST_WORKER_ID|NODE_TEST_CONTEXT)\b(?!['"\]]*\s*=[^=])|\btypeof (?:jest|vi|describe|it)\s*[!=]|\bwindow\.Cypress\b/g,
  suppression:
    /\/[/*][/*\s]{0,40}(?:(?<types>@ts-(?:ignore|nocheck)\b)|(?:(?:es|ox)lint-disable(?:-next-line|-line)?|tslint:disable(?:-next-line|-line)?|deno-lint-ignore(?:-file)?)(?=[ \t]*(?:$|\*\/|--))|biome-ignore(?:-all|-start)? lint(?=:)|NOSONAR\b)/gm,
});
