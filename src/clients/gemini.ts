import type { Happening } from '../core/event.ts';
import { type CodingClient, TIMEOUT_SECONDS } from './client.ts';
import { editOf, type Fields, fieldsOf, originOf, replyText, textOf } from './payload.ts';

const TOOLS = { edit: ['replace', 'write_file'], shell: ['run_shell_command'] };

export const gemini: CodingClient = {
  name: 'gemini',
  title: 'Gemini CLI',
  files: { local: '.gemini/settings.json', shared: '.gemini/settings.json' },
  userFile: (home, env) => `${env.GEMINI_CLI_HOME || home}/.gemini/settings.json`,
  comments: true,
  events: {
    SessionStart: [],
    BeforeAgent: [],
    AfterTool: [...TOOLS.edit, ...TOOLS.shell],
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
  if (TOOLS.edit.includes(tool)) return editOf(payload, [fieldsOf(payload.tool_input).file_path]);
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return { kind: 'start', compacted: false };
    case 'BeforeAgent':
      return { kind: 'prompt', text: typedPart(textOf(payload.prompt) ?? ''), injected: false };
    case 'AfterTool':
      return TOOLS.shell.includes(tool)
        ? { kind: 'shell', command: textOf(fieldsOf(payload.tool_input).command) }
        : undefined;
    case 'AfterAgent':
      return { kind: 'stop', reply: textOf(payload.prompt_response), idle: true };
    default:
      return undefined;
  }
}

/** What hooks said at the session's start comes in front of the first prompt. */
function typedPart(prompt: string): string {
  return prompt.replace(/^<hook_context>.*?<\/hook_context>\s*/s, '');
}
