// A reply, with enough of its session around it to judge it.
import { stripVTControlCharacters } from 'node:util';
import { structuredPatch } from 'diff';
import type { Remark } from './labels.ts';
import type { Session, Step } from './prepare.ts';

const STEPS_AROUND = 5;
const DIFF_LINES = 70;

export function inContext(remark: Remark, { steps }: Session): string {
  const { key, step, label, cause, lines, files } = remark;
  const past = steps.slice(0, step + 1);
  const prompt = past.findLast(({ kind }) => kind === 'prompt');
  const first = Math.max(0, step - STEPS_AROUND);
  const around = steps.slice(first, step + STEPS_AROUND + 1);
  // A finding can be told well after the edit that caused it.
  const edit = past.findLast((other) => other.kind === 'edit' && (other === steps[step] || files.includes(other.path)));
  const text = [
    `### ${key} ${label} ${cause}`.trim(),
    ...lines,
    prompt ? summaryOf(prompt) : '',
    `agent: ${shortened(steps[step]?.said ?? '', 300)}`,
    ...around.map((other, index) => `${first + index === step ? '>' : ' '} ${first + index} ${summaryOf(other)}`),
    ...(edit?.kind === 'edit' ? [`step ${steps.indexOf(edit)}:`, ...diffOf(edit.before ?? '', edit.after)] : []),
  ].join('\n');
  return `${stripVTControlCharacters(text)}\n`;
}

function summaryOf(step: Step): string {
  const unseen = Object.keys({ ...step.writes, ...step.arrivals });
  const note = unseen.length > 0 ? ` [inferred: ${shortened(unseen.join(' '), 120)}]` : '';
  if (step.kind === 'prompt') return `prompt: ${shortened(step.text, 300)}${note}`;
  if (step.kind === 'edit') return `edit ${step.path}`;
  if (step.kind !== 'command') return step.kind;
  return `$ ${shortened(step.command, 100)} → ${shortened(step.output, 140)}${note}`;
}

/** On one line, without its middle if it is too long. */
export function shortened(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > length ? `${line.slice(0, length / 2)}…${line.slice(-length / 2)}` : line;
}

function diffOf(before: string, after: string): string[] {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 2 });
  const lines = hunks.flatMap((hunk) => [`@@ ${hunk.newStart}`, ...hunk.lines.map((line) => line.slice(0, 160))]);
  return lines.length > DIFF_LINES ? [...lines.slice(0, DIFF_LINES), `… ${lines.length - DIFF_LINES} more`] : lines;
}
