import { stripVTControlCharacters } from 'node:util';
import { redact } from '../core/secrets.ts';
import { baseName, clip, oneLine } from '../core/text.ts';
import { digest } from '../runners/digest.ts';
import { firstOf } from '../runners/output.ts';
import { readRun } from '../runners/read-run.ts';
import type { Case, Results } from './runners/runner.ts';

/** A failure to build counts only for a command that runs tests, whichever that is. */
const ANY_TEST_COMMAND = 'go test';
const MAX_CAUSE = 160;
/** A runner's complaint that a few files fall short of a floor that was set for all of them. */
const BELOW_FLOOR = /does not meet .*threshold|coverage threshold/i;

/** Maven's and Gradle's own account, then whatever was thrown. */
const COMPLAINTS = [
  /^\[ERROR\] (\S+\.(?:java|kt):.+)/m,
  /^(\S+\.java:\d+: error: .+)/m,
  /^\[ERROR\] (?:Failed to execute goal.*? on project \S+: )?(.+)/m,
  /^\* What went wrong:\n(.+)(?:\n> (.+))?/m,
  /^(?:E +|INTERNALERROR> )?([\w.]*Error: .+)/m,
];

/** One test's result. Its file is as git spells it. */
export interface Outcome extends Pick<Case, 'name' | 'state'> {
  file: string;
  line: number;
  cause?: string;
}

export function outcomeOf(test: Case, file: string, root: string): Outcome {
  const { name, state, message = '', detail = '' } = test;
  if (state !== 'failed') return { name, state, file, line: test.line ?? 1 };
  const mention = `${baseName(file)}:`;
  const mentions = stripVTControlCharacters(`${detail}\n${message}`)
    .split('\n')
    .filter((text) => text.includes(mention));
  const frame = mentions.find((text) => /^\s*at /.test(text)) ?? mentions[0] ?? '';
  const line = Number.parseInt(frame.split(mention)[1] ?? '', 10) || test.line || 1;
  return { name, state, file, line, cause: causeOf(message, root) };
}

/** What a runner that failed with no failing test says: the code does not build, say, or threw between tests. */
export function faultOutsideTests(
  { exit, output, cases }: Results,
  root: string,
): { isOfCode: boolean; cause: string } | undefined {
  if (exit === 0 || cases.some(({ state }) => state === 'failed')) return undefined;
  const isOfCode = readRun(output, ANY_TEST_COMMAND)?.verdict === 'failed';
  const ranNone = /\bno tests ran\b|^\d+ deselected|= \d+ deselected/m.test(output);
  if (!isOfCode && (ranNone || BELOW_FLOOR.test(output))) return undefined;
  const thrown = firstOf(stripVTControlCharacters(output), ...COMPLAINTS);
  return { isOfCode, cause: causeOf(thrown ?? (digest(output).slice(0, 2).join(' ') || `exit ${exit}`), root) };
}

/** The line that says what went wrong, with the values if they follow it. */
function causeOf(message: string, root: string): string {
  const text = stripVTControlCharacters(message).replaceAll(`${root}/`, '');
  const lines = text
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const start = Math.max(
    0,
    lines.findIndex((line) => /^\w*Error\b.*:/.test(line)),
  );
  const [first = 'it failed', ...rest] = lines.slice(start);
  const values = rest.filter((line) => /^(?:Expected|Received)\b[\w ]*: /.test(line)).slice(0, 2);
  const below = first.endsWith(':') ? rest.filter((line) => !/^at |actual - expected/.test(line)) : [];
  const differing = below.filter((line) => /^[+-] /.test(line));
  const sequel = (differing.length > 0 ? differing : below).slice(0, 2);
  const cause = values.length > 0 ? values.join(', ') : [first, ...sequel].join(' ');
  return clip(oneLine(redact(cause.replace(/^(?:Assertion)?Error: | \/\/ Object\.is equality/g, ''))), MAX_CAUSE);
}
