import type { Config } from '../core/policy.ts';
import { CLAUDE_TOOLS } from './claude.ts';
import { GEMINI_TOOLS } from './gemini.ts';

/** From an event to the tools that it is wanted for. No tools means every time. */
export type Subscriptions = Record<string, readonly string[]>;

/** Where a client keeps its hooks, and which of them Vigía needs. All four nest them as Claude Code does. */
export interface Wiring {
  name: string;
  title: string;
  /** Relative to the repository. A client with no file for one person's settings has the same path twice. */
  files: { local: string; shared: string };
  userFile(home: string, env: Record<string, string | undefined>): string;
  /** Whether its settings may hold comments. */
  comments: boolean;
  events: Subscriptions;
  editTools: readonly string[];
  /** The event that can stop a tool call, with the tools that can edit and those that leave plan mode. */
  gate: { event: string; edit: readonly string[]; plan: readonly string[] };
  /** In the client's own unit. */
  timeout: number;
  /** The fields of a payload that reports an edit to a file. */
  edited(path: string): object;
  /** What the person still has to do or know. */
  advice?: string;
}

const TIMEOUT_SECONDS = 10;
const { edit, shell, delegate, plan } = CLAUDE_TOOLS;

export const CLAUDE: Wiring = {
  name: 'claude',
  title: 'Claude Code',
  files: { local: '.claude/settings.local.json', shared: '.claude/settings.json' },
  userFile: (home, env) => `${env.CLAUDE_CONFIG_DIR || `${home}/.claude`}/settings.json`,
  comments: false,
  events: {
    SessionStart: [],
    UserPromptSubmit: [],
    PostToolUse: [...edit, ...shell, ...delegate, ...plan],
    PostToolUseFailure: [...edit, ...shell],
    Stop: [],
  },
  editTools: edit,
  gate: { event: 'PreToolUse', edit, plan },
  timeout: TIMEOUT_SECONDS,
  edited: (path) => ({ hook_event_name: 'PostToolUse', tool_name: 'Edit', tool_input: { file_path: path } }),
};

export const CODEX: Wiring = {
  name: 'codex',
  title: 'Codex',
  files: { local: '.codex/hooks.json', shared: '.codex/hooks.json' },
  userFile: (home, env) => `${env.CODEX_HOME || `${home}/.codex`}/hooks.json`,
  comments: false,
  events: { SessionStart: [], UserPromptSubmit: [], PostToolUse: ['apply_patch', 'Bash'], Stop: [] },
  editTools: ['apply_patch'],
  // A patch may also be typed into the shell.
  gate: { event: 'PreToolUse', edit: ['apply_patch', 'Bash'], plan: [] },
  timeout: TIMEOUT_SECONDS,
  edited: (path) => ({
    hook_event_name: 'PostToolUse',
    tool_name: 'apply_patch',
    tool_input: { command: `*** Update File: ${path}` },
  }),
  advice: 'Codex skips a new or changed hook until you approve it: start `codex` and trust the hooks when it asks.',
};

const GEMINI: Wiring = {
  name: 'gemini',
  title: 'Gemini CLI',
  files: { local: '.gemini/settings.json', shared: '.gemini/settings.json' },
  userFile: (home, env) => `${env.GEMINI_CLI_HOME || home}/.gemini/settings.json`,
  comments: true,
  events: {
    SessionStart: [],
    BeforeAgent: [],
    AfterTool: [...GEMINI_TOOLS.edit, ...GEMINI_TOOLS.shell],
    AfterAgent: [],
  },
  editTools: GEMINI_TOOLS.edit,
  gate: { event: 'BeforeTool', edit: GEMINI_TOOLS.edit, plan: [] },
  timeout: TIMEOUT_SECONDS * 1000,
  edited: (path) => ({ hook_event_name: 'AfterTool', tool_name: 'replace', tool_input: { file_path: path } }),
  advice: "Gemini CLI loads a repository's hooks only when it is started at the root, in a trusted folder.",
};

const COPILOT: Wiring = {
  name: 'copilot',
  title: 'Copilot CLI',
  files: { local: '.github/copilot/settings.local.json', shared: '.github/copilot/settings.json' },
  userFile: (home, env) => `${env.COPILOT_HOME || `${home}/.copilot`}/settings.json`,
  comments: true,
  events: { SessionStart: [], UserPromptSubmit: [], PostToolUse: ['Edit', 'Write', 'Bash'], Stop: [] },
  editTools: ['Edit', 'Write'],
  gate: { event: 'PreToolUse', edit: ['Edit', 'Write'], plan: [] },
  timeout: TIMEOUT_SECONDS,
  edited: (path) => ({ hook_event_name: 'PostToolUse', tool_name: 'Edit', tool_input: { path } }),
  advice: 'Copilot CLI shows the person nothing from a hook: see what is open with `vigia list`.',
};

export const WIRINGS: readonly Wiring[] = [CLAUDE, CODEX, GEMINI, COPILOT];

/** A hook before each edit doubles the cost of editing, so it is there only where the contract has a use for it. */
export function subscriptionsOf({ events, gate }: Wiring, config?: Config): Subscriptions {
  const gated = [...(config?.enforce ? gate.edit : []), ...(config?.approval ? gate.plan : [])];
  return gated.length > 0 ? { ...events, [gate.event]: gated } : events;
}

/** What one entry in a client's settings is called for. */
export interface Trigger {
  event: string;
  matcher?: string;
  /** Edit tools get an entry of their own, first, because their command is tuned for them. */
  edits: boolean;
}

export function triggersOf(client: Wiring, config?: Config): Trigger[] {
  return Object.entries(subscriptionsOf(client, config)).flatMap(([event, tools]): Trigger[] => {
    if (tools.length === 0) return [{ event, edits: false }];
    const matcherOf = (edits: boolean) => tools.filter((tool) => client.editTools.includes(tool) === edits).join('|');
    return [true, false].map((edits) => ({ event, matcher: matcherOf(edits), edits })).filter(({ matcher }) => matcher);
  });
}
