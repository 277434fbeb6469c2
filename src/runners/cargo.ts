import { type Failure, firstOf, placeIn, sections } from './output.ts';
import type { Runner } from './runner.ts';

export const cargo: Runner = {
  command: /^cargo (?:\+\S+ )?(?:test|nextest run)\b/,
  ambiguousFlags: { off: /^--no-run$/, skip: /^--skip=/ },
  output: {
    passed: /^test result: ok\. [1-9]/m,
    failed: /^test result: FAILED|^test .+ \.\.\. FAILED$|^error: (?:test|doctest) failed/m,
    broken: /^error(?:\[E\d+\]: |: could not compile)/m,
    started: /^test result: ok|^running \d+ tests?$/m,
    hasSplitVerdict: true,
    count: /^test result: FAILED\. (\d+ passed; \d+ failed)/m,
    failures,
  },
};

const REPORT = /^---- (?<path>.+) stdout ----$/gm;
const LISTED =
  /^test (?<path>.+?)(?: - should panic)? \.\.\. FAILED$|^ {4}(?<last>\w+(?:::\w+)*)$(?=(?:\n {4}\S+){0,50}\n\ntest result: F)/gm;

function failures(text: string): Failure[] {
  return [...sections(text, REPORT), ...sections(text, LISTED)].map(({ groups, heading, below }) => {
    const path = groups.path ?? groups.last ?? '';
    const report = heading.startsWith('----') ? below : '';
    return {
      name: path.replaceAll('::', ' > '),
      heading: `${path} FAILED`,
      ...placeIn(report, /panicked at (?<file>\S+):(?<line>\d+):\d+/),
      cause: firstOf(report, /panicked at .*\n(.*)(?:\n +(left:.*)\n +(right:.*))?/),
    };
  });
}
