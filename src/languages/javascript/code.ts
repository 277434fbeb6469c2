import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import { SLASH_COMMENTS } from '../code/comments.ts';
import { extractorsFor } from '../code/index.ts';
import { textsIn } from '../code/nodes.ts';
import type { Catch, CodeTable } from '../code/table.ts';
import { faults } from './faults.ts';

const TABLE: CodeTable = {
  faults,
  comments: SLASH_COMMENTS,
  nodes: {
    functions: ['function_declaration', 'function_expression', 'arrow_function', 'method_definition'],
    bodies: ['generator_function_declaration'],
    classes: ['class_declaration', 'abstract_class_declaration'],
    variables: ['variable_declarator'],
    collections: ['array', 'object'],
    constants: wordsIn(`true false null undefined number string template_string string_fragment escape_sequence
      pair parenthesized_expression unary_expression arguments`),
    branches: ['if_statement', 'ternary_expression'],
    cases: ['switch_case'],
    labels: [],
    tables: ['object', 'array'],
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
  catching: { cues: ['catch'], pattern: /\bcatch\b/g },
  catchAt,
  exit: { cues: ['.exit(', '.reallyexit('], pattern: /\b(?:process|Deno)\.(?:exit|reallyExit)\(0?\)/g },
  runsUnasked: ({ parent }) => /^process\.(?:on|once)\(['"](?:exit|beforeExit)/.test(parent?.parent?.text ?? ''),
  breakpoint: { cues: ['debugger'], pattern: /\bdebugger(?=[ \t]*(?:[;}]|\/\/|$))/gm },
  equality: { equals: 'true', isEqual: 'true', isEqualTo: 'true', asymmetricMatch: 'true' },
};

export const codeFacts = extractorsFor(TABLE);

function catchAt({ parent: node }: SyntaxNode): Catch | undefined {
  if (node?.type === 'catch_clause') {
    const guarded = textsIn(node.parent?.field('body'));
    // JavaScript has no other way to catch only a missing module.
    const isNarrow =
      guarded.length > 0 && guarded.every((code) => /= (?:require|await import)\([^()]*\)[\w.]*;?$/.test(code));
    return { node, body: node.field('body'), guarded, isNarrow };
  }
  // promise.catch(() => …)
  const callback = node?.parent?.field('arguments')?.children[0];
  const body = callback?.field('body');
  const promise = node?.field('object');
  const isHandler = body !== undefined || /\bnoop$/i.test(callback?.text ?? '');
  return node && promise && isHandler ? { node, body, guarded: [promise.text] } : undefined;
}
