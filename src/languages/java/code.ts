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
    functions: ['method_declaration'],
    bodies: ['lambda_expression', 'constructor_declaration', 'static_initializer'],
    classes: ['class_declaration', 'enum_declaration', 'record_declaration', 'interface_declaration'],
    variables: ['variable_declarator'],
    collections: [],
    constants: wordsIn(`true false string_fragment multiline_string_fragment escape_sequence parenthesized_expression
      unary_expression argument_list array_initializer array_creation_expression dimensions dimensions_expr`),
    branches: ['if_statement', 'ternary_expression'],
    cases: ['switch_block_statement_group', 'switch_rule'],
    labels: ['switch_label'],
    tables: ['argument_list'],
  },
  declarations:
    /\b(?:class|interface|enum|record)\s+(?<type>[\w$]+)|\b(?!(?:if|for|while|switch|catch|try|synchronized)\b)([\w$]+)\([^()]{0,500}\)(?: throws [\w, .]+)?\s*\{/g,
  assertion: /\b(?:expect|verify)\(|\bassert/,
  trivialBody: /\{(?=\s*(?:[}/]|return|throw|System|log|LOG))/g,
  constants: [
    ...['List.of', 'Set.of', 'Map.of', 'Optional.of', 'Optional.empty', 'Stream.empty', 'Arrays.asList'],
    ...['Collections.emptyList', 'Collections.emptySet', 'Collections.emptyMap', 'CompletableFuture.completedFuture'],
    ...['new ArrayList', 'new HashMap', 'new HashSet', 'new BigDecimal', 'BigDecimal.valueOf', 'BigDecimal.ZERO'],
    ...['Boolean.TRUE', 'Boolean.FALSE'],
  ],
  idle: ['System.out.', 'System.err.', 'log.', 'logger.', 'LOG.', 'LOGGER.'],
  refusals: ['throw new '],
  mocking: {
    cues: ['mock', 'faker'],
    pattern:
      /\bimport (?:static )?(?:org\.(?:mockito|easymock)|net\.datafaker|com\.github\.javafaker)|\bMockito\.\w+(?=\()/g,
  },
  isOwnLibrary,
  testDetection: {
    cues: ['test"', '"test', 'testing"', '.test.', '_test_', 'junit', 'testng', 'surefire'],
    pattern:
      /\b(?:getProperty|getenv|getBoolean)\("(?:[\w.]*[._])?(?:test(?:ing)?(?:[._]?(?:mode|env))?|surefire[\w.]*|junit[\w.]*)"[,)]|\b(?:forName|contains|startsWith)\("(?:org\.)?(?:junit|testng)[\w.]*"\)|"test"\.equals(?:IgnoreCase)?\([^\n]{0,60}?(?:getProperty|profile|env)|\b(?:getProperty|getenv|\w*Profiles)\([^\n]{0,60}?\.(?:equals(?:IgnoreCase)?|contains)\("test"\)|\b(?:accepts|matches)Profiles\([^\n]{0,20}?"test"/gi,
  },
  catching: { cues: ['catch'], pattern: /\bcatch\b/g },
  catchAt,
  exit: { cues: ['.exit(0', '.halt(0'], pattern: /\b(?:System\.exit|Runtime\.getRuntime\(\)\.(?:halt|exit))\(0\)/g },
  runsUnasked: ({ type }) => type === 'static_initializer',
  equality: { equals: 'true', compareTo: '0' },
  pairsOf,
};

export const codeFacts = extractorsFor(TABLE);

function isOwnLibrary(match: string, text: string): boolean {
  const library = /(\w+)$/.exec(match.replace(/^Mockito\..*/, 'mockito'))?.[1] ?? '';
  const packages = /^package ([\w.]+)/m.exec(text)?.[1]?.split('.') ?? [];
  return packages.slice(0, 3).includes(library);
}

function catchAt({ parent: node }: SyntaxNode): Catch | undefined {
  const isNarrow = !/\b(?:Exception|Throwable|RuntimeException)\b/.test(node?.children[0]?.text ?? '');
  return node && { node, isNarrow, body: node.field('body'), guarded: textsIn(node.parent?.field('body')) };
}

/** `Map.of(key, value, key, value)` */
function pairsOf({ parent, children }: SyntaxNode) {
  if (!/^\w*Map\.(?:of|entry)\(/.test(parent?.text ?? '')) return undefined;
  return children.flatMap((key, index) => (index % 2 === 0 ? [[key, children[index + 1]]] : []));
}
