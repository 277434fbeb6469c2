import * as v from 'valibot';

const text = v.string();
const at = v.pipe(
  v.number(),
  v.check((time) => !Number.isNaN(new Date(time).getTime())),
);

/** Makes a text from an earlier one: that of the version `from`, the file's in `commit`, or else from nothing. */
const PATCH = v.object({
  version: text,
  from: v.optional(text),
  commit: v.optional(text),
  /** How many lines the file has in that commit. */
  lines: v.optional(v.number()),
  pieces: v.array(v.union([v.tuple([v.number(), v.number()]), text])),
});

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
    /** Null for a deleted file. It is stored as `patch`; a file with neither could not be read. */
    text: v.nullish(text),
    patch: v.optional(PATCH),
  }),
]);

/** One line of a session's journal. */
export type Entry = v.InferOutput<typeof ENTRY>;
export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

export const isEntry = (value: unknown) => v.is(ENTRY, value);
