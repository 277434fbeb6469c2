import { paint } from '../cli/terminal.ts';
import { ACCEPT_TRAILER } from '../contract/config/trailers.ts';
import type { Finding } from '../core/check.ts';
import { CONFIG_FILE } from '../core/policy.ts';
import { oneLine, plural } from '../core/text.ts';
import { traitsOf } from '../detectors/rules.ts';
import { findingLine } from '../protocol/line.ts';
import { declaredGates, type GateRow, type Report } from './build.ts';
import { reviewLines } from './review.ts';
import { uncheckedFiles, waiverText } from './wording.ts';

const VERDICT_COLOURS = { pass: 'green', warn: 'yellow', block: 'red', error: 'red' } as const;
const GATE_STATES = {
  proven: { mark: '✓', colour: 'green', outcome: 'passed' },
  violated: { mark: '✗', colour: 'red', outcome: 'failed' },
  unknown: { mark: '?', colour: 'yellow', outcome: 'could not run' },
  not_applicable: { mark: '-', colour: 'dim', outcome: 'does not apply' },
} as const;

/** The evidence, without the verdict. Empty where there is nothing to show. */
export function textLines(report: Report): string[] {
  return [
    ...report.findings.filter(({ waived }) => !waived).flatMap(findingLines),
    ...report.findings.filter(({ waived }) => waived).flatMap(findingLines),
    ...uncheckedFiles(report).map(
      ({ file, reason }) => `${paint('yellow', '?')} ${'unchecked'.padEnd(10)} ${oneLine(file)} — ${reason}`,
    ),
    ...declaredGates(report).flatMap(gateLines),
    ...report.notes.map(({ message, severity }) => `${severity === 'warning' ? paint('yellow', '!') : '-'} ${message}`),
    ...reviewLines(report.review),
  ];
}

/** The verdict and its grounds in one line. */
export function verdictLine(report: Report, subject: string): string {
  const open = report.findings.filter(({ waived }) => !waived);
  const gates = declaredGates(report);
  const errors = open.filter(({ severity }) => severity === 'error').length;
  const gatesThatAre = (state: GateRow['state']) => gates.filter((gate) => gate.state === state && !gate.waived).length;
  const count = (amount: number, noun: string, rest = '') => (amount > 0 ? `${plural(amount, noun)}${rest}` : []);
  const grounds = [
    count(errors, 'error'),
    count(open.length - errors, 'warning'),
    count(gatesThatAre('violated'), 'gate', ' failed'),
    count(gatesThatAre('unknown'), 'gate', ' could not run'),
    count(uncheckedFiles(report).length, 'file', ' could not be checked'),
    count([...report.findings, ...gates].filter(({ waived }) => waived).length, 'failure', ' waived'),
  ].flat();
  const verdict = paint(['bold', VERDICT_COLOURS[report.verdict]], report.verdict);
  return `${verdict}: ${grounds.join(', ') || 'no findings'} (${subject}${unreadText(report)})`;
}

function unreadText({ unread }: Report): string {
  const types = new Set(unread.map((path) => path.slice(path.lastIndexOf('.'))));
  return unread.length > 0 ? `; ${plural(unread.length, 'file')} not read: ${[...types].sort().join(', ')}` : '';
}

/** How to accept an error that is intended. A file that does not parse is for mending. */
export function waysOut({ findings }: Report): string[] {
  const errors = findings.filter((each) => each.severity === 'error' && !each.waived && !traitsOf(each).breaksFile);
  if (!errors[0]) return [];
  const { fingerprint, file, line } = errors[0];
  const others = errors.length > 1 ? ['  `vigia check --format json` has the fingerprints of the others.'] : [];
  return [
    `If ${oneLine(file)}:${line} is intended, a person can accept it in ${CONFIG_FILE} or, for --base, in a commit:`,
    `  vigia waive ${fingerprint} --reason "WHY"`,
    `  git commit --allow-empty -m "Accept a finding" --trailer "${ACCEPT_TRAILER}: ${fingerprint} WHY"`,
    ...others,
  ].map((text) => paint('dim', text));
}

function findingLines(finding: Finding): string[] {
  const line = findingLine(finding);
  if (finding.waived) return [paint('dim', `~${line.slice(1)}`), paint('dim', `    ${waiverText(finding.waived)}`)];
  return [paint(finding.severity === 'error' ? 'red' : 'yellow', line.charAt(0)) + line.slice(1)];
}

function gateLines({ name, state, reason, waived }: GateRow): string[] {
  const { mark, colour, outcome } = GATE_STATES[state];
  const head = `${waived ? '~' : paint(colour, mark)} ${'gate'.padEnd(10)} ${oneLine(name)} ${outcome}`;
  const waiver = waived ? [`    ${waiverText(waived)}`] : [];
  if (state !== 'violated') return [reason ? `${head} — ${reason}` : head, ...waiver];
  return [head, ...(reason?.split('\n') ?? []).map((line) => `    ${line}`), ...waiver];
}
