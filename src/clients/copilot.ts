import type { Happening } from '../core/event.ts';
import { CLAUDE_TOOLS, happeningIn } from './claude.ts';
import { type CodingClient, TIMEOUT_SECONDS } from './client.ts';
import { contentOf, editOf, type Fields, fieldsOf, originOf, patchedPaths, replyText, textOf } from './payload.ts';

/** An MCP server's tool is named `server-tool`, and none of Copilot's own has a hyphen. */
const MCP_TOOL = '.+-.+';

/** Under Claude Code's names for events, Copilot uses its names for tools too. It has no way to tell only the person. */
export const copilot: CodingClient = {
  name: 'copilot',
  title: 'Copilot CLI',
  files: { local: '.github/copilot/settings.local.json', shared: '.github/copilot/settings.json' },
  userFile: (home, env) => `${env.COPILOT_HOME || `${home}/.copilot`}/settings.json`,
  comments: true,
  showsPerson: false,
  events: { SessionStart: [], UserPromptSubmit: [], PostToolUse: ['Edit', 'Write', 'Bash', MCP_TOOL], Stop: [] },
  editTools: ['Edit', 'Write'],
  beforeTool: { event: 'PreToolUse', edit: ['Edit', 'Write'], plan: [] },
  timeout: TIMEOUT_SECONDS,
  sampleEdit: (path) => ({ hook_event_name: 'PostToolUse', tool_name: 'Edit', tool_input: { path } }),
  advice: 'Copilot CLI shows the person nothing from a hook: see what is open with `vigia list`.',
  decode(input) {
    const payload = fieldsOf(input);
    const happening = toolCallIn(payload) ?? happeningIn(payload);
    if (!happening) return undefined;
    return {
      event: { ...originOf(payload), ...happening },
      encode: ({ model, deny }) =>
        replyText({
          ...(deny &&
            happening.kind === 'before-edit' && { permissionDecision: 'deny', permissionDecisionReason: deny }),
          ...(model && happening.kind !== 'stop' && { additionalContext: model }),
        }),
    };
  },
};

function toolCallIn(payload: Fields): Happening | undefined {
  const [tool, input] = [textOf(payload.tool_name) ?? '', payload.tool_input];
  const { path, command, mode, detach } = fieldsOf(input);
  // OpenAI's models send a patch, the others a path.
  if (CLAUDE_TOOLS.edit.includes(tool))
    return editOf(payload, typeof input === 'string' ? patchedPaths(input) : [path]);
  if (payload.hook_event_name !== 'PostToolUse') return undefined;
  if (tool.includes('-')) return { kind: 'shell', output: '' };
  if (!CLAUDE_TOOLS.shell.includes(tool)) return undefined;
  const output = contentOf(fieldsOf(payload.tool_result).text_result_for_llm);
  return { kind: 'shell', command: textOf(command), output, background: mode === 'async' || detach === true };
}
