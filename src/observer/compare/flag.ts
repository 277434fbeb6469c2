import * as v from 'valibot';
import type { Hunk } from './changed/hunks.ts';

export const SEAMS = {
  'off-spec': 'A',
  'unrequested-tests': 'B',
  'unrelated-file': 'B',
  'unrelated-change': 'B',
  'between-turns': 'C',
} as const;

/** What one rule saw in one turn. It has no score and no severity. */
export interface Observation {
  kind: keyof typeof SEAMS;
  changes: readonly { path: string; hunks: readonly Hunk[] }[];
  /** What happened, as the second half of a sentence. */
  remark: string;
  /** The passage of the spec that comes nearest to the prompt. */
  spec?: Flag['spec'];
}

const text = v.string();

const FLAG = v.object({
  id: text,
  seam: text,
  kind: text,
  session: text,
  at: text,
  prompt: text,
  /** The earlier prompt that a follow-up continues. */
  continues: v.optional(text),
  changes: v.array(v.object({ file: text, patch: text })),
  spec: v.optional(v.object({ file: text, line: v.number(), passage: text })),
  sentence: text,
  tag: v.nullable(text),
});

/** The person's word on a flag. A tag keeps its flag, which so outlasts the records; clearing keeps only the id. */
const ANSWER = v.object({ id: text, flag: v.optional(FLAG) });

/** What comparing a journal gave. The turns before `settledUntil` are over, so their flags stand. */
const CACHED_FLAGS = v.object({ stamp: text, settledUntil: v.number(), flags: v.array(FLAG) });

export type CachedFlags = v.InferOutput<typeof CACHED_FLAGS>;
export type Flag = v.InferOutput<typeof FLAG>;
export type Answer = v.InferOutput<typeof ANSWER>;

export const isAnswer = (value: unknown) => v.is(ANSWER, value);
export const isCachedFlags = (value: unknown) => v.is(CACHED_FLAGS, value);

/** Names a few things in running text. */
export function listed(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const shown = distinct.length > 3 ? [...distinct.slice(0, 2), `${distinct.length - 2} more`] : distinct;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}
