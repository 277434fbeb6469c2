import { type Failure, FIRST_LINE, firstOf, sections } from './output.ts';
import type { Runner } from './runner.ts';

export const playwright: Runner = {
  command: /^playwright test\b/,
  flags: {
    off: /^--ignore-snapshots$/,
    update: /^--update-snapshots(?:=(?:all|changed))?$/,
    skip: /^--(?:grep-invert|test-list-invert)=/,
    pick: /^--(?:only-changed(?:=.*)?$|last-failed$|test-list=)/,
  },
  ambiguousFlags: { off: /^--list$/, update: /^-u$/, skip: /^-G=/, pick: /^(?:-g|--grep)=/ },
  settings: {
    off: /^ignoreSnapshots(?==true$)/,
    update: /^updateSnapshots(?==(?:all|changed)$)/,
    root: /^testDir$/,
    exclude: /^testIgnore$/,
    include: /^testMatch$/,
    skip: /^grepInvert$/,
    pick: /^(?:grep|shard\.total)$/,
    retries: /^retries$/,
  },
  output: {
    // The failures are listed right above it.
    passed: /^\n(?: {2}\d+ (?:flaky|skipped)\n(?: {4}.*\n)*)* {2}\d+ passed \([\d.]+m?[smh]\)$/m,
    failed:
      /^ {2}\d+ (?:failed|interrupted)$|^ {2}\d+ errors? w\w+ not a part of any test|(?<![\s\S])(?![\s\S]*^ {2}\d+ flaky$)[\s\S]*^ {2}(?:\d+\)|✘ +\d+) .*:\d+:\d+ › /m,
    broken: /^Error: .*\n(?:.*\n){0,20}? {3}at \S+:\d+\n\n.*\|/m,
    started: /^Running \d+ tests? using \d+ workers?/m,
    count: /^ {2}(\d+ failed)$/m,
    failures,
  },
};

const HEADING = /^ {2}(?:\d+\) | {2})(?:\[.+?\] › )?(?<file>\S+):(?<line>\d+):\d+ › (?<title>.+?)(?: ─+| )?$/gm;

function failures(text: string): Failure[] {
  // A test that passed when it was retried is reported like the others, and then listed as flaky.
  const flaky = /^ {2}\d+ flaky\n(?: {4}.*\n)*/m.exec(text)?.[0] ?? '';
  return sections(text, HEADING).flatMap(({ groups: { file, line, title = '' }, below }) => {
    if (flaky.includes(`${file}:${line}:`)) return [];
    const cause = firstOf(below, /^ +(Expected.*)\n +(Received.*)/m, FIRST_LINE);
    return {
      name: title.replaceAll(' › ', ' > '),
      file,
      line: Number(line),
      heading: `${file}:${line} › ${title}`,
      cause,
    };
  });
}
