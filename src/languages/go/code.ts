import { SLASH_COMMENTS } from '../code/comments.ts';
import { extractorsFor } from '../code/dialect.ts';
import { faults } from './faults.ts';

export const codeFacts = extractorsFor({
  faults,
  comments: SLASH_COMMENTS,
  routines: ['function_declaration', 'method_declaration'],
  hollow: /\{(?=\s*(?:[}/]|return|panic|_ =|fmt|s?log))/g,
  constants: [],
  idle: ['log.Print', 'slog.', 'fmt.Print', '_ = '],
  refusals: ['panic('],
  mocking: {
    cues: ['mock"', 'gofakeit'],
    pattern:
      /"(?:github\.com\/(?:stretchr\/testify\/mock|golang\/mock\/gomock|brianvoe\/gofakeit[/\w]*)|go\.uber\.org\/mock\/gomock)"/g,
  },
  testProbe: {
    cues: ['testing.testing', 'flag.lookup', 'os.args', 'getenv'],
    pattern:
      /\btesting\.Testing\(\)|\bflag\.Lookup\("test\.\w+"\)|\bos\.Args\[0\], "\.test"|\bGetenv\("(?:(?:GO_|UNIT_?)?TEST(?:ING|_MODE)?"\)|\w*ENV\w*"\) [!=]= "test(?:ing)?")/g,
  },
  suppression: { cues: ['nolint'], pattern: /\/\/ ?nolint(?::all\b|\b(?!:))/g },
});
