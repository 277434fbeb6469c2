import { type Failure, FIRST_LINE, firstOf, placeIn, SCRIPT_FRAME, sections } from './output.ts';
import type { Runner } from './runner.ts';

export const bun: Runner = {
  command: /^bun test\b/,
  flags: { exclude: /^--path-ignore-patterns=/ },
  ambiguousFlags: { update: /^-u$/, pick: /^-t=|^--only$/ },
  takesFolders: /^test$/,
  settings: {
    root: /(?<=^test\.)root$/,
    exclude: /(?<=^test\.)pathIgnorePatterns$/,
    floor: /(?<=^test\.)coverageThreshold.*/,
    retries: /(?<=^test\.)retry$/,
  },
  output: {
    passed: /^ *[1-9]\d* pass\n(?: *\d+ (?:skip|todo|filtered out)\n)* *0 fail$|^ *0 fail\n.*\n *Ran [1-9]/m,
    failed:
      /^ *[1-9]\d* fail$|^\(fail\) |^✗ .* \[[\d.]+ms\]$|^# Unhandled error between tests|^ *0 fail\n *[1-9]\d* errors?$/m,
    started: /^bun test v\d|^ *Ran \d+ tests? across /m,
    count: /^ (\d+ fail)$/m,
    failures,
  },
};

const RESULT = /^(?:(?<failed>\(fail\)|✗)|\(pass\)|✓) (?<name>.+?)(?: \[[\d.]+m?s\])?$/gm;

/** The name comes after the error, which comes after whatever the tests have logged. */
function failures(text: string): Failure[] {
  return sections(text, RESULT).flatMap(({ heading, groups: { failed, name = '' }, above }) => {
    if (!failed) return [];
    const error = above.slice(Math.max(0, above.lastIndexOf('^\n')));
    const cause = firstOf(error.slice(1), /^(Expected.*)\n(Received.*)/m, FIRST_LINE);
    return { name, heading, ...placeIn(error, SCRIPT_FRAME), cause };
  });
}
