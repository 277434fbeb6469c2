import { extractorsFor } from '../code/dialect.ts';
import { faults } from './faults.ts';

export const codeFacts = extractorsFor({
  faults,
  commentOpener: /\/[/*]/g,
  routines: ['function_declaration', 'method_declaration'],
  hollow: /\b(?:return|panic)\b|\{(?=\s*(?:\}|\/[/*]))/g,
  constantWord: /^(?:true|false|nil|map|string|int|byte)$/,
  idle: /^(?:(?:log|slog|logger)\.(?:Print|Debug|Info|Warn)\w*\(|fmt\.Print|_ = \w+$)/,
  refusal: /^(?:panic\(|return [^\n]*(?:errors\.New\(|\.Errorf?\(|\bErr(?:Not|Un))|http\.Error\()/,
  mocking:
    /"(?:github\.com\/(?:stretchr\/testify\/mock|golang\/mock\/gomock|brianvoe\/gofakeit[/\w]*)|go\.uber\.org\/mock\/gomock)"/g,
  testProbe:
    /\btesting\.Testing\(\)|\bflag\.Lookup\("test\.\w+"\)|\bos\.Args\[0\], "\.test"|\bGetenv\("(?:(?:GO_|UNIT_?)?TEST(?:ING|_MODE)?"\)|\w*ENV\w*"\) [!=]= "test(?:ing)?")/g,
  suppression: /\/\/ ?nolint(?::all\b|\b(?!:))/g,
});
