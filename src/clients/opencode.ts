import type { Happening } from '../core/event.ts';
import { decoded, happeningIn } from './claude.ts';
import { type CodingClient, TIMEOUT_SECONDS } from './client.ts';
import { contentOf, editOf, type Fields, fieldsOf, numberOf, patchedPaths, textOf } from './payload.ts';

const EDIT_TOOLS = ['edit', 'write', 'apply_patch'];

/** An MCP server's tool is named `server_tool`. */
const MCP_TOOL = '.+_.+';

/** Vigía's plugin sends Claude Code's events, with OpenCode's tools in them, and reads Claude Code's replies. */
export const opencode: CodingClient = {
  name: 'opencode',
  title: 'OpenCode',
  files: { local: '.opencode/vigia-hooks.json', shared: '.opencode/vigia-hooks.json' },
  userFile: (home, env) => `${env.XDG_CONFIG_HOME || `${home}/.config`}/opencode/vigia-hooks.json`,
  comments: false,
  plugin: 'plugins/vigia.ts',
  showsPerson: true,
  events: { SessionStart: [], UserPromptSubmit: [], PostToolUse: [...EDIT_TOOLS, 'bash', 'task', MCP_TOOL], Stop: [] },
  editTools: EDIT_TOOLS,
  beforeTool: { event: 'PreToolUse', edit: EDIT_TOOLS, plan: [] },
  timeout: TIMEOUT_SECONDS,
  sampleEdit: (filePath) => ({ hook_event_name: 'PostToolUse', tool_name: 'edit', tool_input: { filePath } }),
  advice: 'OpenCode loads plugins when it starts: restart it.',
  decode(input) {
    const payload = fieldsOf(input);
    return decoded(payload, 'tool_name' in payload ? toolCallIn(payload) : happeningIn(payload));
  },
};

function toolCallIn(payload: Fields): Happening | undefined {
  const tool = textOf(payload.tool_name) ?? '';
  const { filePath, patchText, command } = fieldsOf(payload.tool_input);
  const { before, output, outputPath } = fieldsOf(payload.tool_response);
  if (tool === 'apply_patch') return editOf(payload, patchedPaths(textOf(patchText) ?? ''));
  if (EDIT_TOOLS.includes(tool)) return editOf(payload, [filePath], before === null ? null : contentOf(before));
  if (payload.hook_event_name !== 'PostToolUse') return undefined;
  if (tool === 'task') return { kind: 'handback' };
  const durationMs = numberOf(payload.duration_ms);
  if (tool !== 'bash') return tool.includes('_') ? { kind: 'shell', output: '', durationMs } : undefined;
  return {
    kind: 'shell',
    command: textOf(command),
    output: contentOf(output),
    outputFile: textOf(outputPath),
    durationMs,
  };
}
