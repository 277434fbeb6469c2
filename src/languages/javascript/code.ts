import { wordsIn } from '../../core/words.ts';
import { SLASH_COMMENTS } from '../code/comments.ts';
import { extractorsFor } from '../code/index.ts';
import type { CodeTable } from '../code/table.ts';
import { faults } from './faults.ts';
import { toolingFacts } from './tooling.ts';

const TABLE: CodeTable = {
  faults,
  comments: SLASH_COMMENTS,
  nodes: {
    functions: ['function_declaration', 'function_expression', 'arrow_function', 'method_definition'],
    classes: ['class_declaration', 'abstract_class_declaration'],
    variables: ['variable_declarator'],
    collections: ['array', 'object'],
    constants: wordsIn(`true false null undefined number string template_string string_fragment escape_sequence
      pair parenthesized_expression unary_expression arguments`),
  },
  declarations:
    /\b(?:class|interface|enum|type)\s+(?<type>[\w$]+)|\bfunction\*?\s+([\w$]+)|^(?:export\s+)?(?:const|let|var)\s+([\w$]+)|\b(?!(?:if|for|while|switch|catch|function)\b)([\w$]+)(?:<[^<>\n]*>)?\([^()]{0,500}\)(?::[^{;\n]+)?\s*\{/gm,
  assertion: /\b(?:expect|verify)\(|\bassert|\.should\b/,
  trivialBody:
    /\{(?=\s*(?:[}/]|return|throw|console|void|logger))|=>(?=\s*(?:[-\d'"`[(]|true|false|null|undefined|Promise))/g,
  constants: ['NaN', 'new Map', 'new Set', 'new Date', 'Promise.resolve'],
  idle: ['console.', 'logger.', 'this.logger.', 'void _', ';'],
  refusals: ['throw new ', 'throw Error(', 'throw "', "throw '"],
  failure: /^(?:return )?(?:Promise\.reject\(|\w+\.status\(501\))/,
  toolSetup: /\.(?:config|conf|setup)(?:\.\w+)?\.\w+$|(?:^|\/)\.\w+rc\.\w+$/,
  mocking: {
    cues: ['mock', 'faker', '.fn(', '.stub(', '.spyon('],
    pattern:
      /\b(?:jest|vi|sinon)\.(?:fn|mock|stub|spyOn)\b|\bfrom ['"](?:@faker-js\/faker|faker|[^'"\n]*\/(?:_*mocks?_*(?:\/[^'"\n]*)?|mock[-_]?[dD]ata[.\w]*))['"]/g,
  },
  testDetection: {
    cues: ['.env', 'typeof jest', 'typeof vi', 'window.cypress'],
    pattern:
      /\b(?:\w*ENV|MODE)['"\]]*\s*[!=]==?\s*['"`]test(?:ing)?['"`]|['"]test['"]\s*[!=]==?\s*process\.env\b|\benv(?:\.|\[['"])(?:VITEST\w*|JEST_WORKER_ID|NODE_TEST_CONTEXT|TEST_MODE|TESTING|IS_TEST)\b(?!['"\]]*\s*=[^=])|\btypeof (?:jest|vi)\s*[!=]|\bwindow\.Cypress\b/g,
  },
};

export const codeFacts = { ...extractorsFor(TABLE), ...toolingFacts };
