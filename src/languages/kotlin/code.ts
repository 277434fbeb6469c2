import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import { bracketFaults } from '../code/brackets.ts';
import { SLASH_COMMENTS } from '../code/comments.ts';
import { extractorsFor } from '../code/index.ts';
import { textsIn } from '../code/nodes.ts';
import type { Catch, CodeTable } from '../code/table.ts';
import { codeOf } from './syntax.ts';

const TABLE: CodeTable = {
  faults: (source) => bracketFaults(source, codeOf),
  comments: SLASH_COMMENTS,
  nodes: {
    functions: ['function_declaration'],
    bodies: ['lambda', 'anonymous_initializer', 'secondary_constructor', 'getter'],
    classes: ['class_declaration', 'object_declaration'],
    variables: ['property_declaration'],
    collections: [],
    constants: wordsIn('string_content escape_sequence parenthesized_expression unary_expression value_arguments'),
    branches: ['if_statement'],
    cases: ['when_entry'],
    labels: [],
    tables: ['value_arguments'],
  },
  declarations:
    /\b(?:class|interface|object|typealias) (?<type>\w+)|\bfun (?:<[^>\n]*> )?(?:[\w<>?]+\.)?(\w+)|^ {0,4}(?:[a-z]+ )+va[lr] (\w+)/gm,
  assertion: /\bassert|\bshould[A-Z]|\bverify\b/,
  trivialBody:
    /\{(?=\s*(?:[}/]|return|throw|TODO|error|print|[lL]og))|(?<=\)(?:: [\w<>?, ]+)? )=(?= (?:[-\d"]|true|false|null|throw|TODO|empty))/g,
  constants: ['Unit', 'emptyList', 'emptySet', 'emptyMap', 'listOf', 'setOf', 'mapOf', 'Result.success'],
  idle: ['println(', 'print(', 'log.', 'logger.', 'Log.'],
  refusals: ['throw ', 'TODO(', 'return TODO(', 'error('],
  unfinished: { cues: ['todo('], pattern: /(?<![\w.])TODO\(/g },
  mocking: {
    cues: ['mock', 'faker'],
    pattern: /^import (?:io\.mockk|org\.mockito|net\.datafaker|io\.github\.serpro69\.kfaker)/gm,
  },
  testDetection: {
    cues: ['test"', '"test', 'testing"', 'junit', 'robolectric'],
    pattern:
      /\b(?:getProperty|getenv)\("(?:[\w.]*[._])?test(?:ing)?(?:[._]?(?:mode|env))?"[,)]|\b(?:forName|contains|startsWith)\("(?:org\.)?junit[\w.]*"\)|\b(?:getProperty|getenv)\("[\w.]+"\) [!=]= "test"|\bFINGERPRINT [!=]= "robolectric"/gi,
  },
  catching: { cues: ['catch'], pattern: /\bcatch\b/g },
  catchAt,
  exit: { cues: ['exitprocess(0', '.exit(0'], pattern: /\b(?:exitProcess|System\.exit)\(0\)/g },
  runsUnasked: ({ type }) => type === 'anonymous_initializer',
  equality: { equals: 'true', compareTo: '0' },
  pairsOf,
};

export const codeFacts = extractorsFor(TABLE);

function catchAt({ parent: node }: SyntaxNode): Catch | undefined {
  const isNarrow = !/^(?:Exception|Throwable|RuntimeException)$/.test(node?.children[1]?.text ?? '');
  return node && { node, isNarrow, body: node.children.at(-1), guarded: textsIn(node.parent?.children[0]) };
}

/** `mapOf(key to value)` */
function pairsOf({ parent, children }: SyntaxNode) {
  return /^\w*[mM]apOf\(/.test(parent?.text ?? '')
    ? children.map(({ children: [key, , value] }) => [key, value])
    : undefined;
}
