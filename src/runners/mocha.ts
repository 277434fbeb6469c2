import { cutFailure, type Failure, FIRST_LINE, firstOf, placeIn, SCRIPT_FRAME, sections } from './output.ts';
import type { Runner } from './runner.ts';

export const mocha: Runner = {
  command: /^_?mocha /,
  flags: { off: /^--pass-on-failing-test-suite$/, exclude: /^--ignore=/, retries: /^--retries=/ },
  ambiguousFlags: { off: /^--dry-run$/, pick: /^(?:-[gf]|--f?grep)=/ },
  settings: {
    off: /^(?:dry-?run|pass-?on-?failing-?test-?suite)(?==true$)/i,
    exclude: /^(?:ignore|exclude)$/,
    include: /^spec$/,
    pick: /^f?grep$/,
    retries: /^retries$/,
  },
  output: {
    passed: /^ *[1-9]\d* passing \(\d/m,
    failed: /^ *[1-9]\d* failing$|^ {2}\d+\) .+(?:\n {7,}\S.*){0,9}:\n\n? +\w*Error\b/m,
    broken: /^ Exception during run: /m,
    hasSplitVerdict: true,
    count: /^ +(\d+ failing)$/m,
    failures,
  },
};

/** Each title is indented below that of its suite. */
const HEADING = /^ {2}\d+\) (?<titles>.+(?:\n {7,}\S.*){0,9}?):$/gm;

function failures(text: string): Failure[] {
  const reported = sections(text, HEADING).map(({ groups: { titles = '' }, below }) => {
    const name = titles.replace(/\n +/g, ' > ');
    return { name, heading: name, ...placeIn(below, SCRIPT_FRAME), cause: firstOf(below, FIRST_LINE) };
  });
  return [
    ...reported,
    ...(/\d failing$|^ Exception during run/m.test(text) ? [] : cutFailure(text, HEADING, SCRIPT_FRAME)),
  ];
}
