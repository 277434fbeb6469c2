import * as v from 'valibot';

const text = v.string();
const at = v.pipe(
  v.number(),
  v.check((time) => !Number.isNaN(new Date(time).getTime())),
);

const ENTRY = v.variant('kind', [
  v.object({
    kind: v.literal('prompt'),
    at,
    session: text,
    text,
    /** The declared task, if there is one. */
    task: v.optional(v.object({ goal: text, kind: v.optional(text) })),
    /** The spec's path, and the name of its copy as it stood at this prompt. */
    spec: v.optional(v.object({ path: text, copy: text })),
    /** The repository's own globs for test files. */
    tests: v.optional(v.array(text)),
  }),
  v.object({ kind: v.literal('plan'), at, text }),
  v.object({ kind: v.literal('stop'), at, reply: text, idle: v.boolean() }),
  v.object({
    kind: v.literal('file'),
    at,
    root: text,
    path: text,
    /** `repair` is the agent in a file with an open finding. `other` only sets the text that later changes start from. */
    by: v.picklist(['agent', 'repair', 'idle', 'other']),
    agent: v.optional(text),
    /** The commit that has the earlier text, or null if the file is new. Left out when the last record has it. */
    base: v.nullish(text),
    /** Null for a deleted file. Left out for one that cannot be read. */
    text: v.nullish(text),
  }),
]);

/** One line of a session's journal. A file is recorded whole: the hook has no time to work out a patch. */
export type Entry = v.InferOutput<typeof ENTRY>;
export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

export const isEntry = (value: unknown) => v.is(ENTRY, value);
