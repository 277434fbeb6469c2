export interface Edit {
  /** Absolute, or relative to the event's `cwd`. */
  path: string;
  /** The file's normalized text just before, null if the edit created it. Unset where the client does not say. */
  before?: string | null;
}

/** A shell command, or another tool that can write anywhere, such as an MCP server's. */
export interface ToolCall {
  command?: string;
  /** What it printed, as far as the client passes that on. */
  output?: string;
  /** Where the client put output that was too long to pass on. */
  outputFile?: string;
  durationMs?: number;
  /** It has only been launched, and goes on writing. */
  background?: boolean;
}

/** What a client's payload means, in no client's words. */
export type HookEvent = {
  session: string;
  /** Set inside a subagent. */
  agent?: string;
  cwd: string;
  /** The client passes nothing to the model on this event. */
  unheard?: boolean;
  posture?: 'specify' | 'build';
} & Happening;

export type Happening =
  | { kind: 'start'; compacted: boolean }
  /** `injected` marks text that no person typed, such as a task notification. */
  | { kind: 'prompt'; text: string; injected: boolean }
  | { kind: 'before-edit' | 'after-edit'; edits: readonly Edit[] }
  /** The agent is about to leave plan mode, or has just left it, with this plan. */
  | { kind: 'before-build' | 'plan'; text: string }
  | ({ kind: 'shell' } & ToolCall)
  /** A subagent has handed back to its caller. */
  | { kind: 'handback' }
  /** `idle` is false while background tasks still run. */
  | { kind: 'stop'; reply?: string; idle: boolean };

/** A word to the model at Stop would make it go on, and before a tool runs it gets only a denial. */
export function reachesModel({ kind, unheard }: HookEvent): boolean {
  return !unheard && kind !== 'stop' && !kind.startsWith('before-');
}

/** Text that is cleared to reach the model. Only `protocol/` makes it. */
export type ModelText = string & { readonly brand: 'ModelText' };

export interface Reply {
  model?: ModelText;
  /** Stops the tool call, with this reason. */
  deny?: ModelText;
  person?: string;
}

export interface Client {
  name: string;
  /** Whether it shows the person a hook's words for them. */
  showsPerson: boolean;
  /** Returns nothing for a payload that is not this client's, or that Vigía has no use for. */
  decode(payload: unknown): { event: HookEvent; encode(reply: Reply): string } | undefined;
}

/** A file that changed on disk since the session's previous event. Never an ignored one. */
export interface ObservedChange {
  path: string;
  /**
   * `found`: already changed when the session began. `idle`: changed between turns. `foreign`: by another session.
   * `nobody`: during a turn, but by none of the agent's tools.
   */
  by: 'agent' | 'found' | 'idle' | 'foreign' | 'nobody';
  /** Null for a deleted file, undefined for a binary or oversized one. */
  text: string | null | undefined;
  /** Whether the file was as in `commit` just before. If not, it was sighted before. */
  wasClean: boolean;
  /** Its text just before, where the client said. */
  before?: string | null;
  /** HEAD before the change. */
  commit: string | undefined;
}
