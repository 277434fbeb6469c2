import { clip, oneLine } from '../core/text.ts';

/** Where a runner says which test failed first, why, and how many did. Each pattern's groups make up one line. */
interface Runner {
  what: RegExp;
  /** Tried in order on what follows `what`. */
  why: RegExp[];
  count: RegExp;
}

const RUNNERS: Record<string, Runner> = {
  vitest: {
    what: /^ (FAIL) {2}(.+)/m,
    why: [/^(?! FAIL )(\S.*)/m],
    count: /^ +(Tests) {2}(\d.*)|^ +(Test Files) {2}(.+)\n.*no tests/m,
  },
  jest: {
    what: /^ *(FAIL \S+)(?:.*\n){1,2000}? {2}(● (?!Console$).+)/m,
    why: [
      /^\s*expect\(.*\n\n +(Expected.*)\n +(Received.*)/,
      /^\s*(expect\(.*)\n(?:.*\n){4,40}? {4}(- .*)\n {4}(\+ .*)/,
      /(\S.*)/,
    ],
    count: /^(Test Suites:.*)\nTests: +0 total|^(Tests:.*)/m,
  },
  surefire: {
    what: /^\[ERROR\] (?:Failures|Errors): *\n\[ERROR\] +(\S+)/m,
    why: [/(\S.*)(?:\n(?!\[)(.+))?(?:\n(?!\[)(.+))?/],
    count: /^\[ERROR\] (Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+)$/m,
  },
  javac: {
    what: /COMPILATION ERROR.*\n(?:\[INFO\].*\n)?\[ERROR\] (.+:\[\d+,\d+\])/,
    why: [/(\S.*)(?:\n +(symbol:.*))?/],
    count: /^\[INFO\] (\d+ errors?)/m,
  },
};

const LINES = 3;
const MAX_LINE = 200;
const COMPLAINT = /\b(error|fail|failed|failure|fatal|panic|not ok)\b|\w(Error|Exception)\b|[✗✕✖×]/i;
const BOILERPLATE = /^npm (error|ERR!)($| A complete log| code| path| command)|ELIFECYCLE|-> \[Help|^\[\w+\]$/;

/** The three lines of a failed command's output that are worth reading. */
export function digest(output: string): string[] {
  // No pattern has to look far along a line.
  const text = output
    .split('\n')
    .map((line) => line.slice(0, 5 * MAX_LINE))
    .join('\n');
  const known = Object.values(RUNNERS)
    .map((runner) => byRunner(runner, text))
    .find(Boolean);
  return (known ?? byGuess(text)).map((line) => clip(oneLine(line), MAX_LINE)).filter(Boolean);
}

function byRunner({ what, why, count }: Runner, text: string): string[] | undefined {
  const failure = what.exec(text);
  if (!failure) return undefined;
  const rest = text.slice(failure.index + failure[0].length);
  const cause = why.map((pattern) => pattern.exec(rest)).find(Boolean);
  return [failure, cause, count.exec(rest)].map((match) => match?.slice(1).join(' ') ?? '');
}

/** The first complaints and the last; failing that, how the output ends. */
function byGuess(text: string): string[] {
  const lines = [...new Set(text.split('\n').map((line) => line.trim()))].filter(
    (line) => /\w/.test(line) && !BOILERPLATE.test(line),
  );
  const complaints = lines.filter((line) => COMPLAINT.test(line));
  const chosen = new Set([
    ...complaints.slice(0, LINES - 1),
    ...complaints.slice(-1),
    ...lines.slice(-LINES).reverse(),
  ]);
  const kept = [...chosen].slice(0, LINES);
  return lines.filter((line) => kept.includes(line));
}
