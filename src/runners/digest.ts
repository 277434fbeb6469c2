import { clip, oneLine } from '../core/text.ts';
import { unwrapped } from './output.ts';
import { readFailures } from './read-run.ts';

const LINES = 3;
const MAX_LINE = 200;
const COMPLAINT = /\b(error|fail|failed|failure|fatal|panic|not ok)\b|\w(Error|Exception)\b|[✗✕✖×]/i;
const BOILERPLATE = /^npm (error|ERR!)($| A complete log| code| path| command)|ELIFECYCLE|-> \[Help|^\[\w+\]$/;

/** The three lines of a failed command's output that are worth reading. */
export function digest(output: string): string[] {
  const {
    failures: [first],
    count = '',
  } = readFailures(output);
  const lines = first ? [first.heading, first.cause ?? '', count] : byGuess(unwrapped(output));
  return lines.map((line) => clip(oneLine(line), MAX_LINE)).filter(Boolean);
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
