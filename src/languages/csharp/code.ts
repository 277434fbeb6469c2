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
    functions: ['method_declaration', 'local_function_statement'],
    bodies: ['lambda_expression', 'constructor_declaration', 'accessor_declaration'],
    classes: ['class_declaration', 'struct_declaration', 'record_declaration', 'interface_declaration'],
    variables: ['variable_declarator'],
    collections: ['element_binding_expression', 'initializer_expression', 'implicit_array_creation_expression'],
    constants: wordsIn(`string_literal_content character_literal_content escape_sequence default_expression
      parenthesized_expression prefix_unary_expression argument_list`),
    branches: ['if_statement', 'conditional_expression'],
    cases: ['switch_section', 'switch_expression_arm'],
    labels: ['constant_pattern'],
    tables: ['initializer_expression'],
  },
  declarations:
    /\b(?:class|interface|enum|struct|record) (?<type>\w+)|(?<=[\w>\]?] )(?<!new |return |await |else )(\w+)(?:<[\w, ]+>)?(?:\([^()]{0,500}\)\s*(?:\{|=>|where )|\s+\{\s+get\b)/g,
  assertion: /Assert\b|\.Should|\.Verify\(/,
  trivialBody:
    /\{(?=\s*(?:[}/]|return|throw|Console|Debug|_?[lL]og))|=>(?=\s*(?:[-\d"[]|true|false|null|default|throw|Task))/g,
  constants: [
    ...['[]', 'string.Empty', 'Task.CompletedTask', 'Task.FromResult', 'Array.Empty', 'Enumerable.Empty'],
    ...['new List', 'new Dictionary'],
  ],
  idle: ['Console.', 'Debug.', 'Log.', '_logger.', 'logger.', '_ = '],
  refusals: ['throw new '],
  mocking: {
    cues: ['moq', 'nsubstitute', 'fakeiteasy', 'bogus'],
    pattern: /^using (?:Moq|NSubstitute|FakeItEasy|Bogus);/gm,
  },
  testDetection: {
    cues: ['"test', 'test"', 'unit', 'testhost'],
    pattern:
      /\bIsEnvironment\("Test(?:ing)?"\)|\bGetEnvironmentVariable\("(?:(?:\w*_)?TEST(?:ING|_MODE)?"\)|\w*ENV\w*"\) [!=]= "Test(?:ing)?")|\b(?:Contains|StartsWith)\("(?:xunit|nunit|testhost)[\w.]*"/gi,
  },
  catching: { cues: ['catch'], pattern: /\bcatch\b/g },
  catchAt,
  exit: { cues: ['.exit(0'], pattern: /\bEnvironment\.Exit\(0\)/g },
  runsUnasked: ({ text }) => /^(?:\[ModuleInitializer|static \w+\()/.test(text),
  breakpoint: { cues: ['debugger.'], pattern: /\bDebugger\.(?:Break|Launch)\(\)/g },
  equality: { Equals: 'true', CompareTo: '0' },
};

export const codeFacts = extractorsFor(TABLE);

function catchAt({ parent: node }: SyntaxNode): Catch | undefined {
  const isNarrow = !/^catch\s*(?:\((?:System\.)?Exception\b[^)]*\)\s*)?[{/]/.test(node?.text ?? '');
  return node && { node, isNarrow, body: node.field('body'), guarded: textsIn(node.parent?.field('body')) };
}
