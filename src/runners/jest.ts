import { cutFailure, type Failure, FIRST_LINE, firstOf, placeIn, SCRIPT_FRAME, sections } from './output.ts';
import type { Runner } from './runner.ts';

export const jest: Runner = {
  command: /^(?:jest |react-scripts test )/,
  flags: {
    off: /^--(?:listTests|collectTests|showConfig|testFailureExitCode=0)$/,
    update: /^--updateSnapshot$/,
    root: /^--roots=/,
    exclude: /^--testPathIgnorePatterns=/,
    skip: /^(?:-t|--testNamePattern|--testPathPatterns?)=.*\(\?!|^--ignoreProjects=/,
    pick: /^--(?:onlyChanged|onlyFailures|lastCommit|findRelatedTests)$|^--(?:changedSince|testPathPatterns?|selectProjects)=/,
  },
  ambiguousFlags: { update: /^-u$/, pick: /^(?:-t|--testNamePattern)=|^-o$/ },
  takesFolders: /jest$/,
  settings: {
    off: /\btestFailureExitCode(?==0$)/,
    update: /\bupdateSnapshot(?==(?:true|all)$)/,
    root: /\broots$/,
    exclude: /\b(?:test|module)PathIgnorePatterns$/,
    include: /\btest(?:Match|Regex)$/,
    pick: /\b(?:testNamePattern$|(?:onlyChanged|onlyFailures)(?==true$))/,
    floor: /(?<=\bcoverageThreshold\.).*(?:lines|branches|functions|statements)$/,
  },
  output: {
    passed: /^ *Tests: +(?:\d+ \w+, )*\d+ passed/m,
    failed: /^ *(?:Tests|Test Suites): +\d+ failed|^ ?FAIL (?: ?\S+ )?\S+\.[cm]?[jt]sx?(?: \(.*\))?$|^ {2}● .+ › /m,
    started: /^Test Suites: |^ ?PASS +\S+\.[cm]?[jt]sx?\b/m,
    count: /^(Test Suites:.*)\nTests: +0 total|^(Tests:.*)/m,
    failures,
  },
};

const HEADING = /^ ?(?:FAIL|PASS) (?:.* )?(?<file>\S+\.[cm]?[jt]sx?)(?: \(.*\))?$|^ {2}● (?<title>.+)/gm;
const CAUSES = [
  /^\s*expect\(.*\n\n? +(Expected.*)\n +(Received.*)/,
  /^\s*(expect\(.*)\n(?:.*\n){4,40}? {4}(- .*)\n {4}(\+ .*)/,
  FIRST_LINE,
];

function failures(text: string): Failure[] {
  let file: string | undefined;
  const reported = sections(text, HEADING).flatMap(({ groups: { title, ...groups }, below }) => {
    file = groups.file ?? file;
    if (!title || /^Console$|^Cannot log after/.test(title)) return [];
    return {
      name: title.replaceAll(' › ', ' > '),
      file,
      ...placeIn(below, SCRIPT_FRAME),
      heading: `FAIL ${file ?? ''} ● ${title}`,
      cause: firstOf(below, ...CAUSES),
      isOfFile: title === 'Test suite failed to run',
    };
  });
  // What a test logs has a frame too, but no excerpt of the code.
  return [...reported, ...cutFailure(text, HEADING, new RegExp(`\\|.*\\n\\n?${SCRIPT_FRAME.source}`, 'm'))];
}
