// Reads a Claude Code transcript into what happened, in order. Nothing in it is ever run.

interface Base {
  /** The tool call's id, or the entry's. */
  id: string;
  at: number;
  cwd: string;
  /** Set inside a subagent. */
  agent?: string;
  /** What the agent last wrote before this. */
  said: string;
}

export interface Replacement {
  old_string: string;
  new_string: string;
  replace_all?: boolean;
}

export interface Command {
  kind: 'command';
  command: string;
  output: string;
  failed: boolean;
  background: boolean;
  durationMs: number;
}

export type Talk = { kind: 'prompt'; text: string } | { kind: 'stop' | 'compact' | 'handback' };

export interface Edit {
  kind: 'edit';
  path: string;
  /** Null for a new file. A subagent's results do not say. */
  before?: string | null;
  change: { content: string } | Replacement[];
}

type Happening = Talk | Command | Edit | { kind: 'read'; path: string; text: string };
export type Action = Base & Happening;
export type Recorded<What> = Base & What;

interface Input extends Partial<Replacement> {
  file_path?: string;
  content?: string;
  edits?: Replacement[];
  command?: string;
  run_in_background?: boolean;
}

interface Block {
  type: string;
  text?: string;
  id?: string;
  name?: string;
  input?: Input;
  tool_use_id?: string;
  content?: string | Block[];
  is_error?: boolean;
}

interface Result {
  type?: string;
  originalFile?: string | null;
  backgroundTaskId?: string;
  file?: { content?: string; startLine: number; numLines: number; totalLines: number };
}

interface Entry {
  type?: string;
  subtype?: string;
  uuid?: string;
  timestamp?: string;
  cwd?: string;
  isMeta?: boolean;
  isCompactSummary?: boolean;
  message?: { content?: string | Block[] };
  toolUseResult?: Result;
  data?: { type?: string; agentId?: string; message?: Entry };
}

interface Call {
  name: string;
  input: Input;
  at: number;
}

/** What the client writes in the person's name, without starting a turn. */
const NOT_A_PROMPT = /^(<local-command|<command-name>|<bash-|\[Request interrupted)/;

export function readTranscript(text: string): Action[] {
  const actions: Action[] = [];
  const calls = new Map<string, Call[]>();
  const seen = new Set<string>();
  let cwd = '';
  let said = '';
  /** Set while the agent's last act is a message, so that what follows finds the turn ended. */
  let closing: Base | undefined;

  function fromAgent(blocks: Block[], base: Base) {
    for (const { type, text, id = '', name = '', input = {} } of blocks) {
      if (type === 'tool_use') calls.set(id, [...(calls.get(id) ?? []), { name, input, at: base.at }]);
      if (type === 'text' && text) said = text;
    }
    if (!base.agent) closing = blocks.at(-1)?.type === 'text' ? { ...base, said } : undefined;
  }

  function fromTool(block: Block, result: Result, base: Base) {
    const id = block.tool_use_id ?? '';
    const call = calls.get(id)?.shift();
    if (!call) return;
    // Calls that were made together run one after another.
    const durationMs = Math.max(0, base.at - Math.max(call.at, actions.at(-1)?.at ?? 0));
    const happening = outcomeOf(call, block, result, durationMs);
    // Some transcripts have their ids blanked out.
    if (happening) actions.push({ ...base, id: id.startsWith('toolu_') ? id : base.id, ...happening });
  }

  function fromPerson(prompt: string, base: Base) {
    if (closing && !prompt.startsWith('[Request interrupted')) actions.push({ ...closing, kind: 'stop' });
    closing = undefined;
    if (!NOT_A_PROMPT.test(prompt)) actions.push({ ...base, kind: 'prompt', text: prompt });
  }

  function take(entry: Entry, base: Base) {
    const blocks = blocksOf(entry.message?.content);
    const results = blocks.filter(({ type }) => type === 'tool_result');
    const isTyped = entry.type === 'user' && !base.agent && !entry.isMeta && !entry.isCompactSummary;
    if (entry.subtype === 'compact_boundary') actions.push({ ...base, kind: 'compact' });
    else if (entry.type === 'assistant') fromAgent(blocks, base);
    else if (isTyped && results.length === 0) fromPerson(textOf(blocks), base);
    for (const block of results) fromTool(block, entry.toolUseResult ?? {}, base);
  }

  for (const outer of text.split('\n').flatMap(parseLine)) {
    const entry = (outer.data?.type === 'agent_progress' && outer.data.message) || outer;
    if (!entry.uuid || seen.has(entry.uuid)) continue;
    seen.add(entry.uuid);
    cwd = outer.cwd ?? cwd;
    take(entry, { id: entry.uuid, at: Date.parse(entry.timestamp ?? ''), cwd, agent: outer.data?.agentId, said });
  }
  return closing ? [...actions, { ...closing, kind: 'stop' }] : actions;
}

function parseLine(line: string): Entry[] {
  try {
    return [{ ...JSON.parse(line) }];
  } catch {
    // A checkpoint can end in the middle of a line.
    return [];
  }
}

function blocksOf(content: string | Block[] = []): Block[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

function textOf(blocks: Block[]): string {
  return blocks.flatMap(({ text }) => text ?? []).join('\n');
}

function outcomeOf({ name, input }: Call, block: Block, result: Result, durationMs: number): Happening | undefined {
  const { command = '', file_path: path = '' } = input;
  if (name === 'Bash') {
    const output = textOf(blocksOf(block.content));
    const failed = Boolean(block.is_error);
    const background = Boolean(input.run_in_background || result.backgroundTaskId);
    // Any other error means that the command was refused.
    const hasRun = !failed || output.startsWith('Exit code');
    return hasRun ? { kind: 'command', command, output, failed, background, durationMs } : undefined;
  }
  if (block.is_error) return undefined;
  if (name === 'Task' || name === 'Agent') return { kind: 'handback' };
  if (name === 'Read') return wholeRead(path, result);
  if (!['Edit', 'MultiEdit', 'Write'].includes(name)) return undefined;
  return {
    kind: 'edit',
    path,
    before: result.type === 'create' ? null : (result.originalFile ?? undefined),
    change: changeOf(input),
  };
}

function wholeRead(path: string, { file }: Result): Happening | undefined {
  if (file?.content === undefined || file.startLine > 1 || file.numLines < file.totalLines) return undefined;
  return { kind: 'read', path, text: file.content };
}

function changeOf({ content, edits, old_string = '', new_string = '', replace_all }: Input): Edit['change'] {
  return content === undefined ? (edits ?? [{ old_string, new_string, replace_all }]) : { content };
}
