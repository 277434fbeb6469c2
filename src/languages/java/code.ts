import { extractorsFor } from '../code/dialect.ts';
import { faults } from './faults.ts';

export const codeFacts = extractorsFor({
  faults,
  commentOpener: /\/[/*]/g,
  routines: ['method_declaration'],
  hollow: /\b(?:return|throw)\b|\{(?=\s*(?:\}|\/[/*]))/g,
  constantWord:
    /^(?:true|false|null|new|(?:java\.util\.)?(?:(?:List|Set|Map|Stream|Optional)\.(?:of|empty)|Collections\.empty\w+|Arrays\.asList|ArrayList|Hash(?:Map|Set))|Big(?:Decimal|Integer)(?:\.(?:ZERO|ONE|TEN|valueOf))?|CompletableFuture\.completedFuture|String|int|byte)$/,
  idle: /^(?:System\.(?:out|err)|(?:this\.)?log(?:ger)?)\.\w+\(/i,
  refusal: /^throw\b/,
  mocking:
    /\bimport (?:static )?(?:org\.(?:mockito|easymock)|net\.datafaker|com\.github\.javafaker)|\bMockito\.\w+(?=\()/g,
  testProbe:
    /\b(?:getProperty|getenv|getBoolean)\("(?:[\w.]*[._])?(?:test(?:ing)?(?:[._]?(?:mode|env))?|surefire[\w.]*|junit[\w.]*)"\)|\b(?:forName|contains|startsWith)\("(?:org\.)?(?:junit|testng)[\w.]*"\)|"test"\.equals(?:IgnoreCase)?\([^\n]{0,60}?(?:getProperty|getenv|profile|env)|\b(?:getProperty|getenv|Profiles)\([^\n]{0,60}?\.(?:equals(?:IgnoreCase)?|contains)\("test"\)|\b(?:accepts|matches)Profiles\([^\n]{0,20}?"test"/gi,
  suppression:
    /@SuppressWarnings\([^()]{0,200}?"(?:all|PMD|checkstyle:all)"[^()]{0,200}\)|\/[/*]\s*(?:NOSONAR|NOPMD|CHECKSTYLE[:. ]OFF(?=\s*(?:$|\*\/)))/gim,
});
