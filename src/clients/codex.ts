import type { Client } from '../core/event.ts';
import { decoded, happeningIn } from './claude.ts';
import { editOf, fieldsOf, patchedPaths, textOf } from './payload.ts';

/** Codex speaks Claude Code's protocol, but edits by patch. */
export const codex: Client = {
  decode(input) {
    const payload = fieldsOf(input);
    const command = textOf(fieldsOf(payload.tool_input).command) ?? '';
    // A patch that is typed into the shell is announced as a shell command, and reported afterwards as a patch.
    const announced = payload.hook_event_name === 'PreToolUse' && command.startsWith('apply_patch ');
    const patches = payload.tool_name === 'apply_patch' || announced;
    return decoded(payload, patches ? editOf(payload, patchedPaths(command)) : happeningIn(payload));
  },
};
