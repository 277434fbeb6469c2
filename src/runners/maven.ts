import { type Failure, FIRST_LINE, firstOf, placeIn, sections } from './output.ts';
import type { Runner } from './runner.ts';

const IN_RUNNER = '(?:surefire|failsafe)-plugin\\.(?:executions\\.execution\\.)?configuration\\.';

export const maven: Runner = {
  command: /^mvnw? (?:(?:.* )?(?:test|verify|install|package) |(?:-\S+ )*$)/,
  flags: {
    skip: /^-Dtest=.*!|^-D(?:excludedGroups|surefire\.excludes)=/,
    pick: /^-D(?:test|groups|surefire\.includes)=/,
    retries: /^-Dsurefire\.rerunFailingTestsCount=/,
  },
  ambiguousFlags: {
    off: /^-D(?:skipTests|skipITs|testFailureIgnore|maven\.test\.(?:skip(?:\.exec)?|failure\.ignore))(?:=true)?$|^(?:-fn|--fail-never)$/,
  },
  files: /\.(?:java|kt)$/,
  settings: {
    off: new RegExp(
      `(?<=properties\\.)(?:skipTests|skipITs|maven\\.test\\.(?:skip(?:\\.exec)?|failure\\.ignore))(?==true$)|(?<=${IN_RUNNER})(?:skip(?:Tests|ITs|Exec)?|testFailureIgnore)(?==true$)|(?<=${IN_RUNNER})enableAssertions(?==false$)`,
    ),
    exclude: new RegExp(`(?<=${IN_RUNNER}excludes\\.)exclude$`),
    skip: new RegExp(`(?<=${IN_RUNNER})excludedGroups$`),
    pick: new RegExp(`(?<=${IN_RUNNER})(?:test|groups)$`),
    include: new RegExp(`(?<=${IN_RUNNER})includes\\.include$`),
    floor: /(?<=jacoco-maven-plugin\..*\.limit\.)minimum$/,
    retries: /\brerunFailingTestsCount$/,
  },
  output: {
    passed: /^(?:\[\w+\] )?Tests run: (\d+), Failures: 0, Errors: 0, Skipped: (?!\1\b)\d+(?:, Flakes: \d+)?$/m,
    failed:
      /Tests run: \d+, Failures: (?:[1-9]|0, Errors: [1-9])|<<< (?:FAILURE|ERROR)!|^\[ERROR\] .*There (?:are|were) test failures/m,
    broken: /^\[ERROR\] (?:COMPILATION ERROR|.*Compilation failure)/m,
    hasSplitVerdict: true,
    count: /^\[ERROR\] (Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+)$|^\[INFO\] (\d+ errors?)/m,
    failures,
  },
};

const SUMMARY =
  /^\[ERROR\] {3}(?:Run \d+: )?(?<place>(?<suite>[\w$]+)(?:>[\w$]+)?\.(?<method>\w+)(?::(?<line>\d+))?\S*)/gm;
const REPORT = /^\[ERROR\] (?:\w+\.)*(?<suite>[\w$]+)\.(?<method>\w+)\S* +(?:-- )?Time elapsed.*<<< .*/gm;
const BUILD_ERROR = /^\[ERROR\] (?<place>.+:\[\d+,\d+\])/gm;

function failures(text: string): Failure[] {
  const test = ({ suite = '', method }: Record<string, string | undefined>) => ({
    name: `${suite.replaceAll('$', ' > ')} > ${method}`,
    file: `${suite.replace(/\$.*/, '')}.java`,
  });
  const summed = sections(text, SUMMARY).map(({ groups, below }) => ({
    ...test(groups),
    line: groups.line ? Number(groups.line) : undefined,
    heading: groups.place ?? '',
    cause: firstOf(below, /(\S.*)(?:\n(?!\[)(.+))?(?:\n(?!\[)(.+))?/),
  }));
  const reported = sections(text, REPORT).map(({ groups, below }) => ({
    ...test(groups),
    ...placeIn(below, new RegExp(`\\.${groups.method}\\((?<file>\\w+\\.\\w+):(?<line>\\d+)`)),
    heading: `${groups.suite}.${groups.method}`,
    cause: firstOf(below, FIRST_LINE),
  }));
  const files = sections(text, BUILD_ERROR).map(({ groups: { place = '' }, below }) => ({
    name: place,
    heading: place,
    cause: firstOf(below, /(\S.*)(?:\n +(symbol:.*))?/),
    isOfFile: true,
  }));
  return [...summed, ...reported, ...files];
}
