import { setTimeout } from 'node:timers/promises';
import { expect } from 'vitest';

/** Long enough that the agent's next command cannot have made what was changed before. */
export const aWhile = () => setTimeout(850);

/**
 * Plays Claude Code's side of a session through the built hook. Each call returns what the `model` and the `person`
 * were told, as '' where that is nothing, and the `raw` output.
 */
export function createSession(repo, { id = 'session-1', agent = undefined, env = {} } = {}) {
  const payload = (name, fields = {}) =>
    JSON.stringify({ session_id: id, agent_id: agent, cwd: repo.root, hook_event_name: name, ...fields });

  const send = (name, fields = {}) => heard(repo.vigia(['hook'], { input: payload(name, fields), env }));
  const edited = (file) => send('PostToolUse', { tool_name: 'Edit', tool_input: { file_path: repo.path(file) } });

  return {
    payload,
    send,
    edited,
    start: (source = 'startup') => send('SessionStart', { source }),
    prompt: (prompt = 'make the tests pass', fields = {}) => send('UserPromptSubmit', { prompt, ...fields }),
    stop: (fields = {}) => send('Stop', { background_tasks: [], ...fields }),
    shell: (command = 'true') => send('PostToolUse', { tool_name: 'Bash', tool_input: { command } }),

    /** A command that does `work`, reported as Claude Code reports one: with its output and how long it took. */
    run(command, work = () => {}, { stdout = '', ...input } = {}) {
      const began = Date.now();
      work();
      const call = { tool_name: 'Bash', tool_input: { command, ...input }, tool_response: { stdout, stderr: '' } };
      return send('PostToolUse', { ...call, duration_ms: Date.now() - began });
    },

    /** An edit that is reported with the text before it. */
    change(file, alter) {
      const originalFile = repo.read(file);
      repo.write({ [file]: alter(originalFile) });
      const call = { tool_name: 'Edit', tool_input: { file_path: repo.path(file) }, tool_response: { originalFile } };
      return send('PostToolUse', call);
    },

    edit(file, content) {
      repo.write({ [file]: content });
      return edited(file);
    },
  };
}

export function heard({ status, stdout, stderr }) {
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const reply = stdout ? JSON.parse(stdout) : {};
  return { model: reply.hookSpecificOutput?.additionalContext ?? '', person: reply.systemMessage ?? '', raw: stdout };
}
