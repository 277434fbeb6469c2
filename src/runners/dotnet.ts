import { type Failure, firstOf, placeIn, sections } from './output.ts';
import type { Runner } from './runner.ts';

export const dotnet: Runner = {
  command: /^dotnet test\b/,
  ambiguousFlags: { off: /^--list-tests$/, skip: /^--filter=.*![=~]/, pick: /^--filter=/ },
  output: {
    passed:
      /^Passed! +- Failed: +0, Passed: +[1-9]|^Test Run Successful\.|^Test run summary: Passed!|^Test summary: total: \d+, failed: 0, succeeded: [1-9]/m,
    failed:
      /^Failed! +- Failed:|^Test Run (?:Failed|Aborted)\.|^ {2}Failed \S.* \[.* m?s\]$|^Test run summary: Failed!|^Test summary: total: \d+, failed: [1-9]/m,
    broken: /: error (?:CS|FS|BC)\d+: /,
    hasSplitVerdict: true,
    count: /^Failed! +- (Failed: +\d+, Passed: +\d+)/m,
    failures,
  },
};

const HEADING = /^(?: {2}Failed|failed) (?<id>\S.*) [[(].*\d ?m?s[\])]$/gm;

function failures(text: string): Failure[] {
  return sections(text, HEADING).map(({ groups: { id = '' }, below }) => ({
    name: id
      .replace(/ ?\(.*/, '')
      .split(/[.+]/)
      .slice(-2)
      .join(' > '),
    heading: `Failed ${id}`,
    ...placeIn(below, / in (?<file>.+):(?:line )?(?<line>\d+)$/m),
    cause: firstOf(below, /(?:Error Message:\s+|^\s*(?!Error Message))(\S.*)(?:\n *(Expected.*)\n *(Actual.*))?/),
  }));
}
