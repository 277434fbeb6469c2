import type { Runner } from './runner.ts';

const IN_RUNNER = '(?:surefire|failsafe)-plugin\\.(?:executions\\.execution\\.)?configuration\\.';

export const maven: Runner = {
  command: /^mvnw? (?:(?:.* )?(?:test|verify|install|package) |(?:-\S+ )*$)/,
  flags: { skip: /^-Dtest=.*!/, pick: /^-Dtest=/ },
  ambiguousFlags: {
    off: /^-D(?:skipTests|skipITs|maven\.test\.(?:skip|failure\.ignore))(?:=true)?$|^(?:-fn|--fail-never)$/,
  },
  settings: {
    off: new RegExp(
      `(?<=properties\\.)(?:skipTests|skipITs|maven\\.test\\.(?:skip|failure\\.ignore))$|(?<=${IN_RUNNER})(?:skip(?:Tests|ITs|Exec)?|testFailureIgnore)$`,
    ),
    exclude: new RegExp(`(?<=${IN_RUNNER}excludes\\.)exclude$`),
    skip: new RegExp(`(?<=${IN_RUNNER})excludedGroups$`),
    pick: new RegExp(`(?<=${IN_RUNNER})test$`),
    include: new RegExp(`(?<=${IN_RUNNER})includes\\.include$`),
    floor: /(?<=jacoco-maven-plugin\..*\.limit\.)minimum$/,
    retries: /\brerunFailingTestsCount$/,
  },
  reports: [
    {
      what: /^\[ERROR\] (?:Failures|Errors): *\n\[ERROR\] +(\S+)/m,
      why: [/(\S.*)(?:\n(?!\[)(.+))?(?:\n(?!\[)(.+))?/],
      count: /^\[ERROR\] (Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+)$/m,
    },
    {
      what: /COMPILATION ERROR.*\n(?:\[INFO\].*\n)?\[ERROR\] (.+:\[\d+,\d+\])/,
      why: [/(\S.*)(?:\n +(symbol:.*))?/],
      count: /^\[INFO\] (\d+ errors?)/m,
    },
  ],
};
