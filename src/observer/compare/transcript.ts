import * as v from 'valibot';
import { normalize } from '../../core/text.ts';
import type { Entry } from './entry.ts';

const text = v.optional(v.string());

/** As much of a line in Claude Code's transcript as the observer reads. */
const LINE = v.object({
  type: v.picklist(['user', 'assistant', 'queue-operation']),
  sessionId: v.string(),
  timestamp: v.string(),
  cwd: text,
  isMeta: v.optional(v.boolean()),
  isSidechain: v.optional(v.boolean()),
  isCompactSummary: v.optional(v.boolean()),
  operation: text,
  content: text,
  message: v.optional(v.object({ content: v.union([v.string(), v.array(v.object({ type: v.string(), text }))]) })),
  toolUseResult: v.optional(v.unknown()),
});
const EDIT = v.object({
  filePath: v.string(),
  originalFile: v.nullish(v.string()),
  oldString: v.string(),
  newString: v.string(),
  replaceAll: v.optional(v.boolean()),
});
const WRITE = v.object({
  filePath: v.string(),
  originalFile: v.nullish(v.string()),
  type: v.string(),
  content: v.string(),
});
const PLAN = v.object({ plan: v.string() });

type Line = v.InferOutput<typeof LINE>;

export function isLine(value: unknown): value is Line {
  return v.is(LINE, value);
}

const INTERRUPT = '[Request interrupted';
const NOT_A_PROMPT = /^<(task-notification|local-command-|bash-)/;

/** Turns a path as the agent typed it into git's spelling, given the folder that it was in. Nothing leaves it out. */
type Locate = (path: string, cwd: string) => string | undefined;

/** What the hooks would have recorded of a transcript's lines. It holds no edits by a shell or a subagent. */
export function entriesInTranscript(lines: readonly Line[], locate: Locate): Entry[] {
  const entries: Entry[] = [];
  const texts = new Map<string, string | null>();
  let queued: string | undefined;
  /** The agent's last words, while nothing has followed them. */
  let closing: Entry | undefined;

  for (const line of lines) {
    if (line.isSidechain || line.isMeta || line.isCompactSummary) continue;
    const { type, operation, sessionId: session, toolUseResult: result } = line;
    const at = Date.parse(line.timestamp) || 0;
    const said = saidIn(line);

    if (type === 'queue-operation') {
      // A prompt typed while the agent works leaves the queue by `remove`, and is written nowhere else.
      if (operation === 'remove' && queued && !NOT_A_PROMPT.test(queued))
        entries.push({ kind: 'prompt', at, session, text: queued });
      queued = line.content;
    } else if (type === 'assistant') closing = said ? { kind: 'stop', at, reply: said, idle: true } : undefined;
    else if (v.is(PLAN, result)) entries.push({ kind: 'plan', at, text: result.plan });
    else if (v.is(EDIT, result) || v.is(WRITE, result)) {
      const path = locate(result.filePath, line.cwd ?? '');
      const [before, after] = textsAround(result);
      if (!path || before === undefined) continue;
      if (texts.get(path) !== before) entries.push({ kind: 'file', at, root: '', path, by: 'other', text: before });
      entries.push({ kind: 'file', at, root: '', path, by: 'agent', text: after });
      texts.set(path, after);
    } else if (said.startsWith(INTERRUPT)) closing = undefined;
    else if (said && !NOT_A_PROMPT.test(said)) {
      entries.push(...(closing ? [closing] : []), { kind: 'prompt', at, session, text: said });
      closing = undefined;
    }
  }
  return closing ? [...entries, closing] : entries;
}

function saidIn({ message }: Line): string {
  const content = message?.content ?? '';
  return (typeof content === 'string' ? content : content.map((block) => block.text ?? '').join('\n')).trim();
}

function textsAround(result: v.InferOutput<typeof EDIT | typeof WRITE>): [string | null | undefined, string] {
  const original = typeof result.originalFile === 'string' ? normalize(result.originalFile) : undefined;
  if ('content' in result) return [result.type === 'create' ? null : original, normalize(result.content)];
  const [from, to] = [normalize(result.oldString), normalize(result.newString)];
  // The client leaves a large file's text out, and then the edited passage is all that there is.
  if (!from || !original?.includes(from)) return [from, to];
  return [original, original[result.replaceAll ? 'replaceAll' : 'replace'](from, () => to)];
}
