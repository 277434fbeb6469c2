import type { Happening } from '../core/event.ts';
import { parseJson } from '../core/text.ts';
import { type CodingClient, TIMEOUT_SECONDS } from './client.ts';
import { contentOf, editOf, type Fields, fieldsOf, numberOf, replyText, textOf } from './payload.ts';

// Written from https://cursor.com/docs/hooks and from published payloads. It has not been run in Cursor.

const EDIT_TOOLS = ['Write', 'Delete'];

/** How the name of an MCP server's tool begins. */
const MCP = 'MCP:';

export const cursor: CodingClient = {
  name: 'cursor',
  title: 'Cursor',
  files: { local: '.cursor/hooks.json', shared: '.cursor/hooks.json' },
  userFile: (home) => `${home}/.cursor/hooks.json`,
  comments: true,
  flatSettings: { version: 1 },
  singleCommand: true,
  showsPerson: false,
  events: {
    sessionStart: [],
    beforeSubmitPrompt: [],
    postToolUse: [...EDIT_TOOLS, 'Shell', 'Task', `${MCP}.*`],
    postToolUseFailure: ['Shell', `${MCP}.*`],
    stop: [],
  },
  editTools: EDIT_TOOLS,
  beforeTool: { event: 'preToolUse', edit: EDIT_TOOLS, plan: [] },
  timeout: TIMEOUT_SECONDS,
  sampleEdit: (path) => ({ hook_event_name: 'postToolUse', tool_name: 'Write', tool_input: { file_path: path } }),
  advice:
    "This was built from Cursor's documentation and has not been run in Cursor. " +
    'After a first turn, `vigia doctor` shows whether its events arrive.',
  decode(input) {
    const payload = fieldsOf(input);
    const happening = happeningIn(payload);
    if (!happening) return undefined;
    const session = textOf(payload.conversation_id) ?? textOf(payload.session_id) ?? 'unnamed';
    return {
      event: { session, cwd: folderOf(payload), unheard: !takesContext(happening), ...happening },
      encode: ({ model, deny }) =>
        replyText({
          ...(deny &&
            happening.kind === 'before-edit' && { permission: 'deny', agent_message: deny, user_message: deny }),
          ...(model && takesContext(happening) && { additional_context: model }),
        }),
    };
  },
};

/** Before a tool or a prompt, a reply with an unknown field can block it. */
function takesContext({ kind }: Happening): boolean {
  return kind !== 'before-edit' && kind !== 'prompt' && kind !== 'stop';
}

/** On Windows, a workspace's root is spelt `/c:/folder`. */
function folderOf({ cwd, workspace_roots: roots }: Fields): string {
  return (textOf(cwd) ?? textOf(fieldsOf(roots)[0]) ?? '.').replace(/^\/(?=[a-z]:)/i, '');
}

function happeningIn(payload: Fields): Happening | undefined {
  const tool = textOf(payload.tool_name) ?? '';
  const input = fieldsOf(payload.tool_input);
  if (EDIT_TOOLS.includes(tool)) return editOf(payload, [input.file_path ?? input.path]);
  switch (payload.hook_event_name) {
    case 'sessionStart':
      return { kind: 'start', compacted: false };
    case 'beforeSubmitPrompt':
      return { kind: 'prompt', text: textOf(payload.prompt) ?? '', injected: false };
    case 'postToolUse':
    case 'postToolUseFailure':
      return afterTool(tool, payload);
    case 'stop':
      return { kind: 'stop', idle: true };
    default:
      return undefined;
  }
}

function afterTool(tool: string, payload: Fields): Happening | undefined {
  const durationMs = numberOf(payload.duration);
  if (tool === 'Task') return { kind: 'handback' };
  if (tool.startsWith(MCP)) return { kind: 'shell', output: '', durationMs };
  if (tool !== 'Shell') return undefined;
  return {
    kind: 'shell',
    command: textOf(fieldsOf(payload.tool_input).command),
    output: outputIn(payload),
    durationMs,
  };
}

/** `tool_output` is JSON in a string, and in older versions the output itself. */
function outputIn({ tool_output: raw, error_message: error }: Fields): string | undefined {
  const { output, stdout, stderr } = fieldsOf(parseJson(textOf(raw) ?? ''));
  const streams = [output, stdout, stderr].flatMap((stream) => contentOf(stream) ?? []);
  return streams.length > 0 ? streams.filter(Boolean).join('\n') : contentOf(raw ?? error);
}
