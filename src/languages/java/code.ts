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
    functions: ['method_declaration'],
    classes: ['class_declaration', 'enum_declaration', 'record_declaration', 'interface_declaration'],
    variables: ['variable_declarator'],
    collections: [],
    constants: wordsIn(`true false string_fragment multiline_string_fragment escape_sequence parenthesized_expression
      unary_expression argument_list array_initializer array_creation_expression dimensions dimensions_expr`),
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
  testDetection: {
    cues: ['test"', '"test', 'testing"', '.test.', '_test_', 'junit', 'testng', 'surefire'],
    pattern:
      /\b(?:getProperty|getenv|getBoolean)\("(?:[\w.]*[._])?(?:test(?:ing)?(?:[._]?(?:mode|env))?|surefire[\w.]*|junit[\w.]*)"[,)]|\b(?:forName|contains|startsWith)\("(?:org\.)?(?:junit|testng)[\w.]*"\)|"test"\.equals(?:IgnoreCase)?\([^\n]{0,60}?(?:getProperty|profile|env)|\b(?:getProperty|getenv|\w*Profiles)\([^\n]{0,60}?\.(?:equals(?:IgnoreCase)?|contains)\("test"\)|\b(?:accepts|matches)Profiles\([^\n]{0,20}?"test"/gi,
  },
};

export const codeFacts = { ...extractorsFor(TABLE), ...toolingFacts };
