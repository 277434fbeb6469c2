import { diffArrays } from 'diff';
import { uncovered } from '../contract/checks/evidence.ts';
import { redact } from '../core/secrets.ts';
import { clip, oneLine, plural } from '../core/text.ts';
import { type Conclusion, type Gap, idle, type Remark } from './conclusion.ts';
import type { ChangedFile } from './context.ts';
import { isInside } from './suites.ts';
import type { SuiteRun } from './tests.ts';

const MAX_EXCERPT = 60;
/** Room for a closing bracket, a blank line and a comment. */
const MAX_GAP = 5;
/** Some runners count every line of a block, though these run nothing. */
const NOTHING_TO_RUN = /^\s*(?:[\])}]*[;,]?|\/\/.*|\/?\*(?:[ */].*)?|# .*|(?:\} )?(?:else|finally|try)(?: \{|:))\s*$/;
/** In a file that was never loaded, these are no behaviour of its own. */
const PREAMBLE = /^(?:import|package|export (?:type|interface|\*|\{)|type|interface)\b/;

export interface MeasuredFile {
  path: string;
  lines: readonly string[];
  /** Numbered from 1. */
  changedLines: readonly number[];
}

/** The files with changed lines that may run. A file that only moved has none. */
export function measuredFiles(code: readonly ChangedFile[]): MeasuredFile[] {
  const deleted = code.flatMap(({ before, after }) => (after === null && typeof before === 'string' ? before : []));
  return code.flatMap(({ path, before, after }) => {
    if (typeof after !== 'string') return [];
    const lines = after.split('\n');
    const origins = typeof before === 'string' ? [before] : ['', ...deleted.filter((text) => isMuchAlike(text, lines))];
    const changedLines = addedLines(origins.at(-1) ?? '', lines).filter(
      (line) => !NOTHING_TO_RUN.test(lines[line - 1] ?? ''),
    );
    return changedLines.length > 0 ? { path, lines, changedLines } : [];
  });
}

/** As for git, a file that keeps half of another's lines is that file under a new name. */
function isMuchAlike(text: string, lines: readonly string[]): boolean {
  const old = new Set(text.split('\n'));
  return lines.filter((line) => old.has(line)).length * 2 > lines.length;
}

/** Indenting a line anew does not change it. */
function addedLines(before: string, lines: readonly string[]): number[] {
  const trimmed = (all: readonly string[]) => all.map((line) => line.trim());
  let passed = 0;
  return diffArrays(trimmed(before.split('\n')), trimmed(lines)).flatMap(({ value, added, removed }) => {
    const start = passed;
    if (!removed) passed += value.length;
    return added ? value.map((_, index) => start + index + 1) : [];
  });
}

export function coverageConclusion(files: readonly MeasuredFile[], runs: readonly SuiteRun[]): Conclusion {
  const remarks: Remark[] = [];
  const gaps: Gap[] = [];
  let [total, missedInAll] = [0, 0];
  for (const file of files) {
    const able = runs.filter(({ suite }) => suite.runner.code.test(file.path));
    const measures = able.flatMap((run) => linesRunBy(run, file) ?? []);
    const runnable = file.changedLines.filter((line) => measures.some((ran) => ran.has(line)));
    const missed = runnable.filter((line) => !measures.some((ran) => ran.get(line)));
    const [reason] = able.flatMap(({ coverage }) => (typeof coverage === 'string' ? coverage : []));
    // The tests that could not be measured may be the ones that run these lines.
    if (measures.length === 0 || (reason && missed.length > 0)) {
      gaps.push(
        reason
          ? { file: file.path, reason, cause: 'tool' }
          : { file: file.path, reason: 'no test that ran can measure it', cause: 'input' },
      );
      continue;
    }
    total += runnable.length;
    missedInAll += missed.length;
    remarks.push(...stretchesOf(missed, runnable).map((stretch) => remarkOn(stretch, file)));
  }
  if (total + gaps.length === 0) return idle('no line changed that can run');
  const summary = total > 0 ? `${total - missedInAll} of ${plural(total, 'changed line')} ran` : undefined;
  // One missing tool is one gap.
  const distinct = gaps.filter(
    (gap, index) => gap.cause === 'input' || gaps.findIndex(({ reason }) => reason === gap.reason) === index,
  );
  return { remarks, gaps: distinct, summary };
}

/** Whether each line that can run did. Nothing if this run cannot tell. */
function linesRunBy({ suite, coverage }: SuiteRun, { path, lines }: MeasuredFile): Map<number, boolean> | undefined {
  if (typeof coverage === 'string') return undefined;
  const listed = coverage[path];
  if (listed) return withContinuations(new Map(listed), lines);
  if (!isInside(suite.folder, path)) return undefined;
  if (!suite.runner.runnable?.test(lines.join('\n'))) return new Map();
  return new Map(lines.flatMap((line, index) => (PREAMBLE.test(line) ? [] : [[index + 1, false]])));
}

/** Runners list only the first line of a statement. Those that are indented below it go with it. */
function withContinuations(listed: ReadonlyMap<number, boolean>, lines: readonly string[]): Map<number, boolean> {
  const all = new Map(listed);
  const indentOf = (line: number) => (lines[line - 1] ?? '').search(/\S/);
  for (const [start, ran] of listed) {
    for (let line = start + 1; !listed.has(line) && indentOf(line) > indentOf(start); line++) all.set(line, ran);
  }
  return all;
}

/** Missed lines belong together unless a changed line that ran, or much else, lies between them. */
function stretchesOf(missed: readonly number[], runnable: readonly number[]): number[][] {
  const rank = new Map(runnable.map((line, index) => [line, index]));
  const stretches: number[][] = [];
  for (const line of missed) {
    const last = stretches.at(-1)?.at(-1);
    const goesOn = last !== undefined && rank.get(line) === (rank.get(last) ?? 0) + 1 && line - last <= MAX_GAP;
    if (goesOn) stretches.at(-1)?.push(line);
    else stretches.push([line]);
  }
  return stretches;
}

function remarkOn(stretch: readonly number[], { path, lines }: MeasuredFile): Remark {
  const [first = 1, last] = [stretch[0], stretch.at(-1)];
  const code = oneLine(lines[first - 1] ?? '');
  const place = first === last ? 'this line' : `lines ${first}-${last}`;
  return {
    rule: uncovered,
    file: path,
    line: first,
    anchor: code,
    message: `no test ran ${place}: ${clip(redact(code), MAX_EXCERPT)}`,
  };
}
