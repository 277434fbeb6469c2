import type { Client, Happening, HookEvent, Reply, ToolCall } from '../core/event.ts';
import { type CodingClient, TIMEOUT_SECONDS } from './client.ts';
import { contentOf, editOf, type Fields, fieldsOf, numberOf, originOf, replyText, textOf } from './payload.ts';

/** What each `permission_mode` of Claude Code 2.1.358 means. A mode that is not listed leaves the posture as it was. */
const POSTURES = new Map<unknown, HookEvent['posture']>([
  ['plan', 'specify'],
  ...['default', 'acceptEdits', 'auto', 'dontAsk', 'bypassPermissions'].map((mode) => [mode, 'build'] as const),
]);

export const CLAUDE_TOOLS = {
  edit: ['Edit', 'Write', 'MultiEdit', 'NotebookEdit'],
  shell: ['Bash', 'PowerShell', 'Monitor'],
  delegate: ['Agent', 'Task'],
  plan: ['ExitPlanMode'],
};
const { edit, shell, delegate, plan } = CLAUDE_TOOLS;

/** How the name of an MCP server's tool begins. Such a tool can write anywhere, as a command can. */
export const MCP = 'mcp__';

export const claude: CodingClient = {
  name: 'claude',
  title: 'Claude Code',
  files: { local: '.claude/settings.local.json', shared: '.claude/settings.json' },
  userFile: (home, env) => `${env.CLAUDE_CONFIG_DIR || `${home}/.claude`}/settings.json`,
  comments: false,
  showsPerson: true,
  events: {
    SessionStart: [],
    UserPromptSubmit: [],
    PostToolUse: [...edit, ...shell, ...delegate, ...plan, `${MCP}.*`],
    PostToolUseFailure: [...edit, ...shell, `${MCP}.*`],
    Stop: [],
  },
  editTools: edit,
  beforeTool: { event: 'PreToolUse', edit, plan },
  timeout: TIMEOUT_SECONDS,
  sampleEdit: (path) => ({ hook_event_name: 'PostToolUse', tool_name: 'Edit', tool_input: { file_path: path } }),
  decode(input) {
    const payload = fieldsOf(input);
    return isForeign(payload) ? undefined : decoded(payload, happeningIn(payload));
  },
};

/** Cursor and Copilot run the hooks in Claude's settings too. They drop its reply, so a finding would be lost as told. */
function isForeign(payload: Fields): boolean {
  return (
    'cursor_version' in payload || 'tool_result' in payload || ('timestamp' in payload && !('prompt_id' in payload))
  );
}

/** Pairs an event with Claude's form of reply, which Codex shares. */
export function decoded(payload: Fields, happening: Happening | undefined): ReturnType<Client['decode']> {
  if (!happening) return undefined;
  const event = { ...originOf(payload), posture: POSTURES.get(payload.permission_mode), ...happening };
  return { event, encode: (reply) => encodeReply(String(payload.hook_event_name), reply) };
}

function encodeReply(hookEventName: string, { model, deny, person }: Reply): string {
  const denies = deny && hookEventName === 'PreToolUse';
  const specific = {
    ...(denies && { permissionDecision: 'deny', permissionDecisionReason: deny }),
    // Context on Stop would make the agent keep going.
    ...(model && hookEventName !== 'Stop' && { additionalContext: model }),
  };
  return replyText({
    hookSpecificOutput: Object.keys(specific).length > 0 ? { hookEventName, ...specific } : undefined,
    systemMessage: person || undefined,
  });
}

/** Reads Claude's names for events and tools, which Codex and Copilot borrow for all but edits. */
export function happeningIn(payload: Fields): Happening | undefined {
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { kind: 'start', compacted: payload.source === 'compact' };
    case 'UserPromptSubmit': {
      const text = textOf(payload.prompt) ?? '';
      return { kind: 'prompt', text, injected: text.startsWith('<task-notification>') };
    }
    case 'PreToolUse':
      return beforeTool(payload);
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return afterTool(payload);
    case 'Stop': {
      const idle = !Array.isArray(payload.background_tasks) || payload.background_tasks.length === 0;
      return { kind: 'stop', reply: textOf(payload.last_assistant_message), idle };
    }
    default:
      return undefined;
  }
}

function beforeTool(payload: Fields): Happening | undefined {
  const tool = textOf(payload.tool_name) ?? '';
  if (edit.includes(tool)) return editIn(payload);
  return plan.includes(tool) ? { kind: 'before-build', text: planIn(payload) } : undefined;
}

function afterTool(payload: Fields): Happening | undefined {
  const tool = textOf(payload.tool_name) ?? '';
  if (edit.includes(tool)) return editIn(payload);
  if (shell.includes(tool)) return { kind: 'shell', ...commandIn(payload) };
  if (tool.startsWith(MCP)) return { kind: 'shell', output: '', durationMs: numberOf(payload.duration_ms) };
  // A background subagent has only been launched at this point.
  if (delegate.includes(tool)) return fieldsOf(payload.tool_response).isAsync ? undefined : { kind: 'handback' };
  const leftPlanMode = plan.includes(tool) && payload.hook_event_name === 'PostToolUse';
  return leftPlanMode ? { kind: 'plan', text: planIn(payload) } : undefined;
}

function editIn(payload: Fields): Happening | undefined {
  const [input, response] = [fieldsOf(payload.tool_input), fieldsOf(payload.tool_response)];
  // `originalFile` is also null where the old file was too large to send.
  const before = response.type === 'create' ? null : contentOf(response.originalFile ?? response.original_file);
  return editOf(payload, [input.file_path ?? input.notebook_path], before);
}

function commandIn(payload: Fields): ToolCall {
  const [input, response] = [fieldsOf(payload.tool_input), fieldsOf(payload.tool_response)];
  const streams = [response.stdout, response.stderr].flatMap((stream) => contentOf(stream) ?? []);
  return {
    command: textOf(input.command),
    // A failure has `error` in place of a response, and Codex's response is the output itself.
    output: streams.length > 0 ? streams.filter(Boolean).join('\n') : contentOf(payload.error ?? payload.tool_response),
    outputFile: textOf(response.persistedOutputPath),
    durationMs: numberOf(payload.duration_ms),
    // A command also gets a task when it is sent to the background for taking too long.
    background: payload.tool_name === 'Monitor' || input.run_in_background === true || 'backgroundTaskId' in response,
  };
}

function planIn(payload: Fields): string {
  return textOf(fieldsOf(payload.tool_response).plan) ?? textOf(fieldsOf(payload.tool_input).plan) ?? '';
}
