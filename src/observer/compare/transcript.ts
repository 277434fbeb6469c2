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
const FILE = { filePath: v.string(), originalFile: v.nullish(v.string()) };
const EDIT = v.object({ ...FILE, oldString: v.string(), newString: v.string(), replaceAll: v.optional(v.boolean()) });
const WRITE = v.object({ ...FILE, type: v.string(), content: v.string() });
const PLAN = v.object({ plan: v.string() });

type Line = v.InferOutput<typeof LINE>;

export const isLine = (value: unknown) => v.is(LINE, value);

const INTERRUPT = '[Request interrupted';
const NOT_A_PROMPT = /^<(task-notification|local-command-|bash-)/;

/** Turns a path as the agent typed it into git's spelling, given the folder that it was in. Nothing leaves it out. */
type Locate = (path: string, cwd: string) => string | undefined;

/** What the hooks would have recorded of a transcript's lines. It holds no edits by a shell or a subagent. */
export function entriesInTranscript(lines: readonly Line[], locate: Locate): Entry[] {
  const [readQueue, readTalk, readResult] = [queueReader(), talkReader(), resultReader(locate)];
  const entries = lines
    .filter((line) => !line.isSidechain && !line.isMeta && !line.isCompactSummary)
    .flatMap((line) => {
      const at = Date.parse(line.timestamp) || 0;
      if (line.type === 'queue-operation') return readQueue(line, at);
      return readResult(line, at) ?? readTalk(line, at);
    });
  return [...entries, ...readTalk(undefined, 0)];
}

function promptIn({ sessionId: session }: Line, at: number, text: string | undefined): Entry[] {
  return text && !NOT_A_PROMPT.test(text) ? [{ kind: 'prompt', at, session, text }] : [];
}

/** A prompt typed while the agent works leaves the queue by `remove`, and is written nowhere else. */
function queueReader() {
  let queued: string | undefined;
  return (line: Line, at: number): Entry[] => {
    const prompt = line.operation === 'remove' ? promptIn(line, at, queued) : [];
    queued = line.content;
    return prompt;
  };
}

/** The agent's words close a turn only if a prompt follows them, or the end, which is passed as no line. */
function talkReader() {
  let closing: Entry[] = [];
  return (line: Line | undefined, at: number): Entry[] => {
    if (!line) return closing;
    const said = saidIn(line);
    if (line.type === 'assistant') {
      closing = said ? [{ kind: 'stop', at, reply: said, idle: true }] : [];
      return [];
    }
    if (said.startsWith(INTERRUPT)) closing = [];
    const prompt = said.startsWith(INTERRUPT) ? [] : promptIn(line, at, said);
    return prompt.length > 0 ? [...closing.splice(0), ...prompt] : [];
  };
}

/** Gives nothing for a line that is not the result of a plan or an edit. */
function resultReader(locate: Locate) {
  const texts = new Map<string, string | null>();
  return ({ toolUseResult: result, cwd = '' }: Line, at: number): Entry[] | undefined => {
    if (v.is(PLAN, result)) return [{ kind: 'plan', at, text: result.plan }];
    if (!v.is(EDIT, result) && !v.is(WRITE, result)) return undefined;
    const path = locate(result.filePath, cwd);
    const [before, after] = textsAround(result);
    if (!path || before === undefined) return [];
    const file = { kind: 'file', at, root: '', path } as const;
    const found: Entry[] = texts.get(path) === before ? [] : [{ ...file, by: 'other', text: before }];
    texts.set(path, after);
    return [...found, { ...file, by: 'agent', text: after }];
  };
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
