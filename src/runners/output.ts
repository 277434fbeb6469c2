import { groupBy } from '../core/collections.ts';
import type { FailedTest } from './run.ts';

/** How to read what a runner prints. */
export interface Output {
  /** A summary with at least one passing test. It counts only if nothing shows a failure. */
  passed: RegExp;
  failed: RegExp;
  /** A failure to build or load. Other commands print the same, so it counts only for one that runs tests. */
  broken?: RegExp;
  /** What shows a run that has no verdict. */
  started?: RegExp;
  /** What passed and what failed are on different lines, so a search for the first can hide the second. */
  hasSplitVerdict?: true;
  /** Its groups say how many tests failed. */
  count?: RegExp;
  failures(text: string): Failure[];
}

export interface Failure extends FailedTest {
  /** The runner's own words for what failed. */
  heading: string;
  cause?: string;
  /** What failed is the building or loading of a file, and no test. */
  isOfFile?: boolean;
}

export interface Section {
  heading: string;
  /** The named groups of the heading. */
  groups: Record<string, string | undefined>;
  /** What lies between it and the previous heading, and between it and the next. */
  above: string;
  below: string;
}

const MAX_LINE = 1000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being removed
const TERMINAL_CODE = /\x1b(?:\[[\d;?]*[A-Za-z]|\][^\x07\x1b]*(?:\x07|\x1b\\))/g;
/** What mise and concurrently, Turborepo, pnpm and Bun, and Docker Compose put before each line of a task. */
const TASK_LABEL = /^(?:\[[a-z\d@][\w:./@-]*\]:?|[\w@./-]+:[a-z][\w:-]*:|[\w@./-]+ test[\w:-]*:|[\w-]+-\d+ +\|)(?: |$)/;

export function withoutColour(output: string): string {
  return output.replace(TERMINAL_CODE, '');
}

/** The output as the runners wrote it, one task after the other. No pattern has to look far along a line. */
export function unwrapped(output: string): string {
  const lines = withoutColour(output)
    .split(/\r?\n|\r/)
    .map((line) => fromJsonEvent(line).slice(0, MAX_LINE));
  const tasks = groupBy(lines, (line) => TASK_LABEL.exec(line)?.[0].trimEnd() ?? '');
  return [...tasks].flatMap(([label, own]) => own.map((line) => line.slice(label ? label.length + 1 : 0))).join('\n');
}

/** `go test -json` has each line of its output in an event. */
function fromJsonEvent(line: string): string {
  if (!line.startsWith('{"Time":')) return line;
  const output = /"Output":"(.*?)(?:\\n)?"[,}]/.exec(line)?.[1] ?? '';
  return output.replaceAll('\\t', '\t').replaceAll('\\"', '"');
}

/** Cuts a text at each match of a global pattern. */
export function sections(text: string, heading: RegExp): Section[] {
  const matches = [...text.matchAll(heading)];
  const endOf = (match?: RegExpExecArray) => (match ? match.index + match[0].length : 0);
  return matches.map((match, index) => ({
    heading: match[0].trim(),
    groups: match.groups ?? {},
    above: text.slice(endOf(matches[index - 1]), match.index),
    below: text.slice(endOf(match), matches[index + 1]?.index),
  }));
}

/** The groups of the first pattern that matches, as one line. */
export function firstOf(text: string, ...patterns: RegExp[]): string | undefined {
  const match = patterns.map((pattern) => pattern.exec(text)).find(Boolean);
  return match?.slice(1).filter(Boolean).join(' ');
}

export const FIRST_LINE = /(\S.*)/;

/** The first place that a pattern with the groups `file` and `line` finds. */
export function placeIn(text: string, pattern: RegExp): Pick<FailedTest, 'file' | 'line'> {
  const { file, line } = pattern.exec(text)?.groups ?? {};
  return file ? { file, line: Number(line) } : {};
}

/** A frame of a JavaScript stack in a test file of the project. */
export const SCRIPT_FRAME =
  /^ *(?:at|❯) (?!.*node_modules)(?:.* \(?)?(?:file:\/\/)?(?<file>(?=\S*(?:test|spec))(?!node:)[^\s(]\S*\.\w+):(?<line>\d+):\d+\)?$/m;

/** The failure whose heading was cut off, if its place is still there above the first heading. */
export function cutFailure(text: string, heading: RegExp, place: RegExp): Failure[] {
  const end = text.search(heading);
  const { file, line } = placeIn(end < 0 ? text : text.slice(0, end), place);
  return file ? [{ name: '', file, line, heading: `${file}:${line}` }] : [];
}
