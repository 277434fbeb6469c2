// For a pull request. Text from the repository is always code, the one place where GitHub makes no link and no mention.
import type { Finding } from '../core/check.ts';
import { oneLine } from '../core/text.ts';
import { waiverText } from '../report/wording.ts';
import type { ChangedFile, Item, Mention, Review, Runs } from './model.ts';
import { extentOf, isChangedTest, lastRunOf, openFindingsOf, sizeOf, TITLES, tallyOf, verifiedOf } from './wording.ts';

/** GitHub drops a step summary of more than 1 MiB, whole. This leaves room for every section at its longest. */
const MAX_SECTION = 50_000;
const FILES_SHOWN = 10;

export function markdownOf(review: Review): string[] {
  const { files, findings, unchecked, fixed, runs } = review;
  const open = [
    ...findings.map(findingEntry),
    ...unchecked.map(({ file, reason }) => `- **Not checked** ${code(file)}: ${code(reason)}`),
  ];
  const first = files.filter(({ reasons }) => reasons.length > 0).slice(0, FILES_SHOWN);
  return [
    '## Vigía review',
    '',
    `**${openFindingsOf(review)}**; ${extentOf(review)}.`,
    ...section(TITLES.first, first.map(fileEntry)),
    ...section(TITLES.findings, open),
    ...section(
      TITLES.fixed,
      fixed.map((finding) => `- ${mention(finding)}`),
    ),
    ...section(TITLES.tests, review.review.filter(isChangedTest).map(itemEntry)),
    ...section(TITLES.runs, [...verifiedOf(review), ...(runs ? runEntries(runs) : [])]),
    ...section(TITLES.rest, review.review.filter((item) => !isChangedTest(item)).map(itemEntry)),
  ];
}

function section(title: string, entries: string[]): string[] {
  if (entries.length === 0) return [];
  let room = MAX_SECTION;
  const shown = entries.filter((entry) => {
    room -= entry.length;
    return room >= 0;
  });
  const more =
    shown.length < entries.length ? [`- and ${entries.length - shown.length} more, in \`--format json\``] : [];
  return ['', `### ${title}`, '', ...shown, ...more];
}

/** More backticks than any run of them in the text. */
function fenceFor(text: string, least: number): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(least, longest + 1));
}

function code(text: string): string {
  const fence = fenceFor(text, 1);
  const padding = fence.length > 1 ? ' ' : '';
  return fence + padding + (oneLine(text) || ' ') + padding + fence;
}

function mention({ rule, file, line, message }: Omit<Mention, 'severity'>): string {
  return `${code(`${file}:${line}`)} ${code(rule)}: ${code(message)}`;
}

function fileEntry(file: ChangedFile): string {
  return `1. ${code(file.path)} (${sizeOf(file)}): ${file.reasons.join(', ')}`;
}

function findingEntry(finding: Finding): string {
  if (finding.waived) return `- Waived ${mention(finding)} (${code(waiverText(finding.waived))})`;
  return `- **${finding.severity === 'error' ? 'Error' : 'Warning'}** ${mention(finding)}${sidesOf(finding)}`;
}

function itemEntry(item: Item): string {
  return `- ${mention(item)}${sidesOf(item)}`;
}

function sidesOf({ sides }: Item): string {
  if (!sides) return '';
  const lines = [`- ${oneLine(sides.before)}`, ...(sides.after ? [`+ ${oneLine(sides.after)}`] : [])];
  const fence = fenceFor(lines.join('\n'), 3);
  return [`${fence}diff`, ...lines, fence].map((line) => `\n  ${line}`).join('');
}

/** Without the commands, which can name things on the person's machine. */
function runEntries(runs: Runs): string[] {
  if (!runs.last) return [lastRunOf(runs)];
  return [
    `${tallyOf(runs)}. ${lastRunOf(runs)}`,
    ...runs.last.failures.map((name) => `- Failing: ${code(name)}`),
    ...runs.changedSince.map((file) => `- Changed since: ${code(file)}`),
  ];
}
