import type { Happening } from '../core/event.ts';
import { type CodingClient, TIMEOUT_SECONDS } from './client.ts';
import { contentOf, editOf, type Fields, fieldsOf, originOf, replyText, textOf } from './payload.ts';

const TOOLS = { edit: ['replace', 'write_file'], shell: ['run_shell_command'] };

/** How the name of an MCP server's tool begins. */
const MCP = 'mcp_';

export const gemini: CodingClient = {
  name: 'gemini',
  title: 'Gemini CLI',
  files: { local: '.gemini/settings.json', shared: '.gemini/settings.json' },
  userFile: (home, env) => `${env.GEMINI_CLI_HOME || home}/.gemini/settings.json`,
  comments: true,
  showsPerson: true,
  events: {
    SessionStart: [],
    BeforeAgent: [],
    AfterTool: [...TOOLS.edit, ...TOOLS.shell, `${MCP}.*`],
    AfterAgent: [],
  },
  editTools: TOOLS.edit,
  beforeTool: { event: 'BeforeTool', edit: TOOLS.edit, plan: [] },
  timeout: TIMEOUT_SECONDS * 1000,
  sampleEdit: (path) => ({ hook_event_name: 'AfterTool', tool_name: 'replace', tool_input: { file_path: path } }),
  advice: "Gemini CLI loads a repository's hooks only when it is started at the root, in a trusted folder.",
  decode(input) {
    const payload = fieldsOf(input);
    const happening = happeningIn(payload);
    if (!happening) return undefined;
    const hookEventName = payload.hook_event_name;
    return {
      event: { ...originOf(payload), ...happening },
      encode: ({ model, deny, person }) =>
        replyText({
          // Claude's form of denial is ignored, and on AfterAgent this one would make the agent try again.
          ...(deny && happening.kind === 'before-edit' && { decision: 'deny', reason: deny }),
          ...(model &&
            happening.kind !== 'stop' && { hookSpecificOutput: { hookEventName, additionalContext: model } }),
          systemMessage: person || undefined,
        }),
    };
  },
};

function happeningIn(payload: Fields): Happening | undefined {
  const tool = textOf(payload.tool_name) ?? '';
  if (TOOLS.edit.includes(tool)) return editIn(payload);
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { kind: 'start', compacted: false };
    case 'BeforeAgent':
      return { kind: 'prompt', text: typedPart(textOf(payload.prompt) ?? ''), injected: false };
    case 'AfterTool':
      if (TOOLS.shell.includes(tool)) return commandIn(payload);
      return tool.startsWith(MCP) ? { kind: 'shell', output: '' } : undefined;
    case 'AfterAgent':
      return { kind: 'stop', reply: textOf(payload.prompt_response), idle: true };
    default:
      return undefined;
  }
}

function editIn(payload: Fields): Happening | undefined {
  const { isNewFile, originalContent } = fieldsOf(fieldsOf(payload.tool_response).returnDisplay);
  return editOf(payload, [fieldsOf(payload.tool_input).file_path], isNewFile ? null : contentOf(originalContent));
}

function commandIn(payload: Fields): Happening {
  const input = fieldsOf(payload.tool_input);
  const output = contentOf(fieldsOf(payload.tool_response).llmContent)
    ?.replace(/^(<untrusted_context>\n)?Output: (\(empty\)\n?)?/, '')
    .replace(/\n?(Process Group PGID: \d+)?(\n<\/untrusted_context>)?$/, '');
  return { kind: 'shell', command: textOf(input.command), output, background: input.is_background === true };
}

/** What hooks said at the session's start comes in front of the first prompt. */
function typedPart(prompt: string): string {
  return prompt.replace(/^<hook_context>.*?<\/hook_context>\s*/s, '');
}
