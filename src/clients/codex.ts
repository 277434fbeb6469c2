import { decoded, happeningIn, MCP } from './claude.ts';
import { type CodingClient, TIMEOUT_SECONDS } from './client.ts';
import { editOf, fieldsOf, patchedPaths, textOf } from './payload.ts';

/** Codex speaks Claude Code's protocol, but edits by patch. */
export const codex: CodingClient = {
  name: 'codex',
  title: 'Codex',
  files: { local: '.codex/hooks.json', shared: '.codex/hooks.json' },
  userFile: (home, env) => `${env.CODEX_HOME || `${home}/.codex`}/hooks.json`,
  comments: false,
  showsPerson: true,
  events: { SessionStart: [], UserPromptSubmit: [], PostToolUse: ['apply_patch', 'Bash', `${MCP}.*`], Stop: [] },
  editTools: ['apply_patch'],
  // A patch may also be typed into the shell.
  beforeTool: { event: 'PreToolUse', edit: ['apply_patch', 'Bash'], plan: [] },
  timeout: TIMEOUT_SECONDS,
  sampleEdit: (path) => ({
    hook_event_name: 'PostToolUse',
    tool_name: 'apply_patch',
    tool_input: { command: `*** Update File: ${path}` },
  }),
  advice: 'Codex skips a new or changed hook until you approve it: start `codex` and trust the hooks when it asks.',
  decode(input) {
    const payload = fieldsOf(input);
    const command = textOf(fieldsOf(payload.tool_input).command) ?? '';
    // A patch that is typed into the shell is announced as a shell command, and reported afterwards as a patch.
    const announced = payload.hook_event_name === 'PreToolUse' && command.startsWith('apply_patch ');
    const patches = payload.tool_name === 'apply_patch' || announced;
    return decoded(payload, patches ? editOf(payload, patchedPaths(command)) : happeningIn(payload));
  },
};
