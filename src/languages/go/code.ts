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
    functions: ['function_declaration', 'method_declaration'],
    classes: [],
    variables: ['short_var_declaration', 'var_spec', 'const_spec'],
    collections: [],
    constants: wordsIn(`true false nil escape_sequence interpreted_string_literal_content raw_string_literal_content
      parenthesized_expression unary_expression expression_list literal_value literal_element keyed_element argument_list`),
  },
  declarations: /\btype\s+(?<type>\w+)|\bfunc (?:\([^()]*\) )?(\w+)(?=[([])|^(?:const|var)\s+(\w+)/gm,
  assertion: /\b(?:expect|verify)\(|\bassert|\brequire\.|\.(?:Errorf?|Fatalf?)\(/,
  trivialBody: /\{(?=\s*(?:[}/]|return|panic|_ =|fmt|s?log))/g,
  constants: [],
  idle: ['log.Print', 'slog.', 'fmt.Print', '_ = '],
  refusals: ['panic('],
  failure: /^(?:return\b[^\n]*?(?:errors\.New\(|\.Errorf?\(|\bErr(?:Not|Un))|(?:return )?http\.Error\()/,
  mocking: {
    cues: ['mock"', 'gofakeit'],
    pattern:
      /"(?:github\.com\/(?:stretchr\/testify\/mock|golang\/mock\/gomock|brianvoe\/gofakeit[/\w]*)|go\.uber\.org\/mock\/gomock)"/g,
  },
  testDetection: {
    cues: ['testing.testing', 'flag.lookup', 'os.args', 'getenv'],
    pattern:
      /\btesting\.Testing\(\)|\bflag\.Lookup\("test\.\w+"\)|\bos\.Args\[0\], "\.test"|\bGetenv\("(?:(?:GO_|UNIT_?)?TEST(?:ING|_MODE)?"\)|\w*ENV\w*"\) [!=]= "test(?:ing)?")/g,
  },
};

export const codeFacts = { ...extractorsFor(TABLE), ...toolingFacts };
