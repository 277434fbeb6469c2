import { expect } from 'vitest';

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
