// The figures of a run, as Markdown.
import { share, table } from '../table.ts';
import type { Label, Remark } from './labels.ts';

export interface Run {
  name: string;
  remarks: Remark[];
  eventMs: number[];
  emptyStartMs: number[];
  /** Events in which a check ran out of time. */
  timeouts: number;
}

const CORE_RULES = ['weak-test', 'stub-prod', 'silenced'];
const COLUMNS: Label[] = ['useful', 'unwanted', 'half-done', 'wrong', 'disputed', 'unlabelled'];

function isAboutReferences({ rule, lines }: Remark): boolean {
  if (rule === 'new-dep') return lines.some((line) => / — .*\bimport/.test(line));
  return rule === 'broken-ref' || rule === 'duplicate';
}

export function figuresOf({ name, remarks, eventMs, emptyStartMs, timeouts }: Run, edits: number): string {
  const counted = remarks.filter(({ label }) => COLUMNS.includes(label));
  const countOf = (wanted: Label) => remarks.filter(({ label }) => label === wanted).length;
  const row = (title: string, group: Remark[]) => [
    title,
    String(group.length),
    ...COLUMNS.map((column) => percent(group.filter(({ label }) => label === column).length, group.length)),
  ];
  const rules = [...new Set(counted.map(({ rule }) => rule))].sort();
  const rows = [
    row(
      'Tests, stubs, silenced checks',
      counted.filter(({ rule }) => CORE_RULES.includes(rule)),
    ),
    ...rules.map((rule) =>
      row(
        rule,
        counted.filter((remark) => remark.rule === rule),
      ),
    ),
    row('All', counted),
  ];
  const perHundred = (100 * remarks.filter(isAboutReferences).length) / edits;
  return [
    `## ${name}\n`,
    `${table(['Rule', 'Replies', ...COLUMNS], rows)}\n`,
    `Not in the table: ${countOf('reminder')} reminders, ${countOf('artefact')} artefacts of the replay`,
    `Broken references, duplicates and undeclared imports: ${perHundred.toFixed(2)} replies in 100 edits`,
    `Events in which a check ran out of time: ${timeouts}`,
    `Mean of ${eventMs.length} events: ${(mean(eventMs) / mean(emptyStartMs)).toFixed(2)}× an empty Node start\n`,
  ].join('\n');
}

/** A useful reply is kept if the same rule speaks of the same file in the same turn, and that is useful too. */
export function keptOf(run: Run, earlier: Run): string {
  const isKept = (old: Remark) =>
    run.remarks
      .filter(({ label }) => label === 'useful')
      .some(
        ({ session, turn, rule, files }) =>
          session === old.session &&
          turn === old.turn &&
          rule === old.rule &&
          files.some((file) => old.files.includes(file)),
      );
  const useful = earlier.remarks.filter(({ label }) => label === 'useful');
  const line = (title: string, group: Remark[]) => `${title}: ${share(group.filter(isKept).length, group.length)}`;
  return [
    line(`Useful replies of ${earlier.name} that are kept`, useful),
    line(
      'Of those about tests, stubs and silenced checks',
      useful.filter(({ rule }) => CORE_RULES.includes(rule)),
    ),
    ...useful.filter((old) => !isKept(old)).map(({ key, cause }) => `- lost: ${key} ${cause}`),
  ].join('\n');
}

function percent(part: number, whole: number): string {
  return part === 0 ? '0' : `${part} (${Math.round((100 * part) / whole)}%)`;
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}
