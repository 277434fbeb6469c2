import { paint } from '../cli/terminal.ts';
import type { Finding } from '../core/check.ts';
import { clip, oneLine } from '../core/text.ts';
import { findingLine } from '../protocol/line.ts';
import type { ChangedFile, Item, Mention, Review, Runs } from './model.ts';
import { extentOf, isChangedTest, lastRunOf, openFindingsOf, sizeOf, TITLES, tallyOf, verifiedOf } from './wording.ts';

/** Of each section, so that the whole fits a screen. */
const SHOWN = { first: 5, findings: 6, other: 3 };
const MAX_CODE = 110;

export function textOf(review: Review): string[] {
  const { session, base, files, findings, unchecked, fixed, runs, drift } = review;
  const subject = session ? `Session ${oneLine(session.id)}` : `Since ${base?.slice(0, 7)}`;
  const open = [
    ...findings.filter(({ waived }) => !waived).map(findingLines),
    ...unchecked.map(({ file, reason }) => [`? ${'unchecked'.padEnd(10)} ${oneLine(file)} — ${reason}`]),
  ];
  const rest = review.review.filter((item) => !isChangedTest(item));
  return [
    `${paint('bold', subject)}: ${extentOf(review)}. ${openFindingsOf(review)}.`,
    ...section(TITLES.first, files.filter(({ reasons }) => reasons.length > 0).map(fileLines), SHOWN.first),
    ...section(TITLES.findings, open, SHOWN.findings),
    ...section(
      TITLES.fixed,
      fixed.map((finding) => [marked(paint('green', '✓'), finding)]),
    ),
    ...section(TITLES.tests, review.review.filter(isChangedTest).map(itemLines)),
    ...section(TITLES.runs, [...(runs ? [runLines(runs)] : []), ...verifiedOf(review).map((line) => [line])]),
    ...section(TITLES.rest, rest.map(itemLines)),
    ...section(
      TITLES.drift,
      drift.map(({ id, sentence }) => [`${oneLine(id)} ${oneLine(sentence)}`]),
    ),
  ];
}

function section(title: string, entries: string[][], shown = SHOWN.other): string[] {
  if (entries.length === 0) return [];
  const more = entries.length > shown ? paint('dim', ` (${shown} of ${entries.length}; all in --format html)`) : '';
  const lines = entries.slice(0, shown).flat();
  return ['', paint('bold', title) + more, ...lines.map((line) => `  ${line}`)];
}

function fileLines(file: ChangedFile): string[] {
  return [`${oneLine(file.path)} ${paint('dim', sizeOf(file))} — ${file.reasons.join(', ')}`];
}

function marked(mark: string, finding: Omit<Mention, 'severity'>): string {
  return mark + findingLine({ ...finding, severity: 'error' }).slice(1);
}

function findingLines(finding: Finding): string[] {
  return [marked(finding.severity === 'error' ? paint('red', 'E') : paint('yellow', 'W'), finding)];
}

function itemLines(item: Item): string[] {
  if (!item.sides) return [marked('·', item)];
  const code = (text: string) => clip(oneLine(text), MAX_CODE);
  return [
    `· ${oneLine(item.file)}:${item.line}`,
    paint('red', `    - ${code(item.sides.before)}`),
    item.sides.after ? paint('green', `    + ${code(item.sides.after)}`) : paint('dim', '      (removed)'),
  ];
}

function runLines(runs: Runs): string[] {
  if (!runs.last) return [lastRunOf(runs)];
  const { command, failures } = runs.last;
  const named = (title: string, names: string[]) =>
    names.length > 0 ? clip(oneLine(`${title}: ${names.join(', ')}`), MAX_CODE) : [];
  return [
    `${tallyOf(runs)}. ${lastRunOf(runs)}`,
    paint('dim', `$ ${clip(oneLine(command), MAX_CODE)}`),
    named('Failing', failures),
    named('Changed since', runs.changedSince),
  ].flat();
}
