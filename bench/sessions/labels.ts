// What a model made of each reply, on reading it in its session. See README.md.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from './prepare.ts';
import type { Replay } from './replay.ts';

const LABELS = ['useful', 'unwanted', 'half-done', 'wrong', 'disputed', 'artefact'] as const;
export type Label = (typeof LABELS)[number] | 'unlabelled' | 'reminder';

const REMINDER = { label: 'reminder', cause: '' } as const;
const UNLABELLED = { label: 'unlabelled', cause: '' } as const;
const FINDING = /^[EW] (\S+) +(.+?):\d+ — /;

/** What one reply said under one rule. */
export interface Remark {
  key: string;
  session: string;
  step: number;
  /** How many prompts came before it. */
  turn: number;
  rule: string;
  files: string[];
  lines: string[];
  label: Label;
  cause: string;
}

export type Labels = Map<string, { label: Label; cause: string }>;

export function readLabels(path = join(import.meta.dirname, 'labels.tsv')): Labels {
  const rows = readFileSync(path, 'utf8').split('\n').filter(Boolean);
  return new Map(
    rows.map((row) => {
      const [key = '', name, cause = ''] = row.split('\t');
      const label = LABELS.find((candidate) => candidate === name);
      if (!label) throw new Error(`not a label: ${row}`);
      return [key, { label, cause }];
    }),
  );
}

export function remarksOf({ id, steps }: Session, { replies }: Replay, labels: Labels): Remark[] {
  const told = new Set<string>();
  return replies.flatMap(({ step, model }) => {
    const findings = model.split('\n').flatMap((line) => {
      const [, rule, file] = FINDING.exec(line) ?? [];
      return rule && file ? { rule, file, line } : [];
    });
    const turn = steps.slice(0, step + 1).filter(({ kind }) => kind === 'prompt').length;
    return [...new Set(findings.map(({ rule }) => rule))].map((rule): Remark => {
      const own = findings.filter((finding) => finding.rule === rule);
      const key = `${id}:${steps[step]?.id}:${rule}`;
      const [files, lines] = [own.map(({ file }) => file), own.map(({ line }) => line)];
      const sayings = lines.map((line) => line.replace(/:\d+ — /, ' '));
      const isToolCall = steps[step]?.kind === 'edit' || steps[step]?.kind === 'command';
      const isReminder = !isToolCall && sayings.every((saying) => told.has(saying));
      for (const saying of sayings) told.add(saying);
      const { label, cause } = isReminder ? REMINDER : (labels.get(key) ?? UNLABELLED);
      return { key, session: id, step, turn, rule, files, lines, label, cause };
    });
  });
}
