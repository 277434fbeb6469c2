import type { Happening } from '../core/event.ts';
import { CLAUDE_TOOLS, happeningIn } from './claude.ts';
import { type CodingClient, TIMEOUT_SECONDS } from './client.ts';
import { editOf, type Fields, fieldsOf, originOf, patchedPaths, replyText, textOf } from './payload.ts';

/** Under Claude Code's names for events, Copilot uses its names for tools too. It has no way to tell only the person. */
export const copilot: CodingClient = {
  name: 'copilot',
  title: 'Copilot CLI',
  files: { local: '.github/copilot/settings.local.json', shared: '.github/copilot/settings.json' },
  userFile: (home, env) => `${env.COPILOT_HOME || `${home}/.copilot`}/settings.json`,
  comments: true,
  events: { SessionStart: [], UserPromptSubmit: [], PostToolUse: ['Edit', 'Write', 'Bash'], Stop: [] },
  editTools: ['Edit', 'Write'],
  beforeTool: { event: 'PreToolUse', edit: ['Edit', 'Write'], plan: [] },
  timeout: TIMEOUT_SECONDS,
  sampleEdit: (path) => ({ hook_event_name: 'PostToolUse', tool_name: 'Edit', tool_input: { path } }),
  advice: 'Copilot CLI shows the person nothing from a hook: see what is open with `vigia list`.',
  decode(input) {
    const payload = fieldsOf(input);
    const edits = CLAUDE_TOOLS.edit.includes(textOf(payload.tool_name) ?? '');
    const happening = edits ? editIn(payload) : happeningIn(payload);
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

/** OpenAI's models send a patch, the others a path. */
function editIn(payload: Fields): Happening | undefined {
  const input = payload.tool_input;
  return editOf(payload, typeof input === 'string' ? patchedPaths(input) : [fieldsOf(input).path]);
}
