import { cutFailure, type Failure, FIRST_LINE, firstOf, placeIn, SCRIPT_FRAME, sections } from './output.ts';
import type { Runner } from './runner.ts';

export const vitest: Runner = {
  command: /^vitest (?!bench )/,
  flags: {
    off: /^--(?:dangerouslyIgnoreUnhandledErrors|typecheck\.ignoreSourceErrors)(?:=true)?$/,
    exclude: /^--exclude=/,
    skip: /^--tagsFilter=.*(?:!|\bnot )/,
    pick: /^--(?:changed(?:=.*)?$|shard=|tagsFilter=)/,
    floor: /^--coverage\.thresholds\.\w+=/,
    retries: /^--retry(?:\.count)?=/,
  },
  ambiguousFlags: {
    update: /^(?:-u|--update)(?:=(?:true|all))?$/,
    root: /^--dir=/,
    pick: /^(?:-t|--testNamePattern)=|^related$/,
    off: /^list$/,
  },
  takesFolders: /vitest$/,
  settings: {
    off: /\b(?:dangerouslyIgnoreUnhandledErrors|ignoreSourceErrors)(?==true$)/,
    update: /(?<=\btest\.)update(?==(?:true|all)$)/,
    root: /(?<=\btest\.)dir$/,
    exclude: /(?<=\btest\.)exclude$/,
    include: /(?<=\btest\.)include$/,
    pick: /(?<=\btest\.)(?:testNamePattern$|shard$|changed(?==(?!false)))/,
    floor: /(?<=\bcoverage\.(?:thresholds\.)?)(?!thresholds|watermarks).*(?:lines|branches|functions|statements|100)$/,
    retries: /(?<=\btest\.)retry(?:\.count)?$/,
  },
  output: {
    passed: /^ *Tests {2}\d+ passed/m,
    failed:
      /^ *(?:Tests|Test Files) {2}\d+ failed|^ +Errors {2}\d+ error|^⎯+ (?:Failed (?:Tests|Suites)|Startup Error)|^ ?FAIL {2}\S|^ ❯ .*\(\d+ tests? \| \d+ failed/m,
    started: /^ ?RUN {2}v\d/m,
    count: /^ +(Tests) {2}(\d.*)|^ +(Test Files) {2}(.+)\n.*no tests/m,
    failures,
  },
};

const HEADING = /^ ?FAIL {2}(?:\|.+?\| +| \S+ {2})?(?<file>.+?)(?: > (?<name>.+)| \[ .+ \])$/gm;
/** While the run goes on, each file lists its tests. */
const LISTED = /^ +× (?:(?<file>\S+\.\w+) > )?(?<name>.+?) \d+ms(?: \(.*\))?$/gm;

function failures(text: string): Failure[] {
  const reported = sections(text, HEADING).map(({ heading, groups: { file, name = '' }, below }) => {
    const place = placeIn(below, SCRIPT_FRAME);
    const line = place.file === file ? place.line : undefined;
    return { name, file, line, heading, cause: firstOf(below, FIRST_LINE), isOfFile: !name };
  });
  const listed = sections(text, LISTED).map(({ heading, groups: { file, name = '' } }) => ({ name, file, heading }));
  const isCut = !/Failed (?:Tests|Suites) \d|Unhandled/.test(text) && /^⎯+\[\d/m.test(text);
  return [...reported, ...listed, ...(isCut ? cutFailure(text, HEADING, SCRIPT_FRAME) : [])];
}
