// Written by `vigia init --client opencode`, which replaces this file, as `vigia uninstall` removes it.
// OpenCode has no command hooks. This plugin runs the ones in ../vigia-hooks.json, and delivers their replies.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';

interface Host {
  directory: string;
  client: { tui: { showToast(toast: { body: object }): Promise<unknown> } };
}
interface Group {
  matcher?: string;
  hooks: { command: string; timeout: number }[];
}
interface Reply {
  systemMessage?: string;
  hookSpecificOutput?: { additionalContext?: string; permissionDecisionReason?: string };
}
interface Call {
  tool: string;
  sessionID: string;
  callID: string;
  args?: { filePath?: string; workdir?: string };
}
interface Result {
  output?: string;
  /** An MCP tool's result has this in place of `output`. */
  content?: object[];
  metadata?: { outputPath?: string };
}
interface Message {
  message: { id: string; agent?: string };
  parts: { type: string; text?: string; synthetic?: boolean }[];
}
interface Event {
  type: string;
  properties: { sessionID: string; info?: { id: string; parentID?: string } };
}

const MAX_FILE_BYTES = 2 * 1024 * 1024;

export async function Vigia({ directory, client }: Host) {
  /** From a subagent's session to the one that the person started. */
  const roots = new Map<string, string>();
  const started = new Set<string>();
  /** By session: text for the model that came while there was no message to put it in. */
  const waiting = new Map<string, string | undefined>();
  const lastWords = new Map<string, string>();
  const calls = new Map<string, { at: number; before?: string | null }>();

  function send(event: string, session: string, fields: { tool_name?: string; [name: string]: unknown }) {
    const root = roots.get(session);
    const origin = { session_id: root ?? session, agent_id: root && session, cwd: directory };
    const reply = runHook(event, fields.tool_name, directory, { hook_event_name: event, ...origin, ...fields });
    const message = reply.systemMessage;
    if (message) client.tui.showToast({ body: { message, variant: 'warning', duration: 15_000 } }).catch(() => {});
    return reply.hookSpecificOutput ?? {};
  }

  /** Returns all that there is to tell the model. */
  function report(event: string, session: string, fields: Record<string, unknown>): string {
    const earlier = waiting.get(session);
    waiting.delete(session);
    return [earlier, send(event, session, fields).additionalContext].filter(Boolean).join('\n');
  }

  function start(session: string, source: string): void {
    started.add(session);
    waiting.set(session, send('SessionStart', session, { source }).additionalContext);
  }

  return {
    async 'chat.message'({ sessionID }: { sessionID: string }, { message, parts }: Message) {
      if (roots.has(sessionID)) return;
      if (!started.has(sessionID)) start(sessionID, 'startup');
      const prompt = parts
        .flatMap(({ type, text, synthetic }) => (type === 'text' && !synthetic ? text : []))
        .join('\n');
      const mode = message.agent === 'plan' ? 'plan' : 'default';
      const text = report('UserPromptSubmit', sessionID, { prompt, permission_mode: mode });
      const part = { id: `prt_${randomUUID()}`, sessionID, messageID: message.id, type: 'text', text, synthetic: true };
      if (text) parts.push(part);
    },

    async 'tool.execute.before'({ tool, sessionID, callID }: Call, { args }: Pick<Call, 'args'>) {
      const denial = send('PreToolUse', sessionID, { tool_name: tool, tool_input: args }).permissionDecisionReason;
      if (denial) throw new Error(denial);
      const path = tool === 'edit' || tool === 'write' ? args?.filePath : undefined;
      calls.set(callID, { at: Date.now(), before: path && textOf(resolve(directory, path)) });
    },

    async 'tool.execute.after'({ tool, sessionID, callID, args }: Call, result: Result | undefined) {
      const call = calls.get(callID);
      calls.delete(callID);
      if (!result) return;
      const text = report('PostToolUse', sessionID, {
        cwd: resolve(directory, String(args?.workdir ?? '')),
        tool_name: tool,
        tool_input: args,
        tool_response: { before: call?.before, output: result.output, outputPath: result.metadata?.outputPath },
        duration_ms: call && Date.now() - call.at,
      });
      if (!text) return;
      if (result.content) result.content.push({ type: 'text', text });
      else result.output = `${result.output}\n\n${text}`;
    },

    async 'experimental.text.complete'({ sessionID }: { sessionID: string }, { text }: { text: string }) {
      lastWords.set(sessionID, text);
    },

    async event({ event: { type, properties } }: { event: Event }) {
      const { sessionID, info } = properties;
      if (type.startsWith('session.') && info?.parentID) roots.set(info.id, roots.get(info.parentID) ?? info.parentID);
      if (!started.has(sessionID)) return;
      if (type === 'session.compacted') start(sessionID, 'compact');
      if (type !== 'session.idle') return;
      send('Stop', sessionID, { last_assistant_message: lastWords.get(sessionID) });
      lastWords.delete(sessionID);
    },
  };
}

/** Synchronous, so that events arrive in order, and the last before OpenCode exits. Any failure is silence. */
function runHook(event: string, tool: string | undefined, cwd: string, payload: object): Reply {
  try {
    const { hooks } = JSON.parse(readFileSync(new URL('../vigia-hooks.json', import.meta.url), 'utf8'));
    const groups: Group[] = hooks[event] ?? [];
    const handler = groups.find(({ matcher }) => !matcher || new RegExp(`^(${matcher})$`).test(tool ?? ''))?.hooks[0];
    if (!handler) return {};
    const [shell, ...options] =
      process.platform === 'win32' ? ['powershell', '-NoProfile', '-Command'] : ['/bin/sh', '-c'];
    const { stdout } = spawnSync(shell, [...options, handler.command], {
      cwd,
      input: JSON.stringify(payload),
      timeout: handler.timeout * 1000,
      windowsHide: true,
    });
    return JSON.parse(stdout.toString());
  } catch {
    return {};
  }
}

/** Null if there is no such file, and nothing if it cannot be read. */
function textOf(path: string): string | null | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? readFileSync(path, 'utf8') : undefined;
  } catch {
    return undefined;
  }
}
