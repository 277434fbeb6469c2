import { clip, oneLine } from '../core/text.ts';
import { RUNNERS } from './index.ts';
import type { Report } from './runner.ts';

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
  const known = RUNNERS.flatMap(({ reports = [] }) => reports)
    .map((report) => byReport(report, text))
    .find(Boolean);
  return (known ?? byGuess(text)).map((line) => clip(oneLine(line), MAX_LINE)).filter(Boolean);
}

function byReport({ what, why, count }: Report, text: string): string[] | undefined {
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
