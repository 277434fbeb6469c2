import { SLASH_COMMENTS } from '../code/comments.ts';
import { extractorsFor } from '../code/dialect.ts';
import { faults } from './faults.ts';

export const codeFacts = extractorsFor({
  faults,
  comments: SLASH_COMMENTS,
  routines: ['method_declaration'],
  hollow: /\{(?=\s*(?:[}/]|return|throw|System|log|LOG))/g,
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
  testProbe: {
    cues: ['test"', '"test', 'testing"', '.test.', '_test_', 'junit', 'testng', 'surefire'],
    pattern:
      /\b(?:getProperty|getenv|getBoolean)\("(?:[\w.]*[._])?(?:test(?:ing)?(?:[._]?(?:mode|env))?|surefire[\w.]*|junit[\w.]*)"[,)]|\b(?:forName|contains|startsWith)\("(?:org\.)?(?:junit|testng)[\w.]*"\)|"test"\.equals(?:IgnoreCase)?\([^\n]{0,60}?(?:getProperty|profile|env)|\b(?:getProperty|getenv|\w*Profiles)\([^\n]{0,60}?\.(?:equals(?:IgnoreCase)?|contains)\("test"\)|\b(?:accepts|matches)Profiles\([^\n]{0,20}?"test"/gi,
  },
  suppression: {
    cues: ['"all"', 'pmd', 'checkstyle', 'nosonar'],
    pattern:
      /@SuppressWarnings\([^()]{0,200}?"(?:all|PMD|checkstyle:all)"[^()]{0,200}\)|\/[/*]\s*(?:NOSONAR|NOPMD|CHECKSTYLE[:. ]OFF(?=\s*(?:$|\*\/)))/gim,
  },
});
