import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { triggersOf } from '../../src/clients/client.ts';
import { clientNamed } from '../../src/clients/index.ts';
import { createRepo, PROJECT } from '../support/repo.ts';
import { heard } from '../support/session.ts';

const PAYLOADS = join(PROJECT, 'test/payloads');
const payload = (client, name) => JSON.parse(readFileSync(join(PAYLOADS, client, `${name}.json`), 'utf8'));
const edits = (kind, ...paths) => ({ kind, edits: paths.map((path) => ({ path })) });
const edited = (path, before) => ({ kind: 'after-edit', edits: [{ path, before }] });
const PATCHED = ['src/a.ts', 'src/new.ts', 'crlf.txt', 'sub/x.txt', 'sub/y.txt'];

/** What each captured payload means; null where Vigía has no use for it. */
const MEANINGS = {
  claude: {
    'SessionStart-startup': { kind: 'start', compacted: false, posture: undefined },
    'SessionStart-compact': { kind: 'start', compacted: true },
    'UserPromptSubmit-typed': { kind: 'prompt', text: 'fix the tests', injected: false, posture: 'build' },
    'UserPromptSubmit-task-notification': { kind: 'prompt', injected: true },
    'PreToolUse-edit': edits('before-edit', '/repo/src/a.ts'),
    'PreToolUse-bash': null,
    'PostToolUse-write-subagent': { ...edited('/repo/src/sub.ts', null), agent: 'a90ec0fc5d60b5a3a' },
    'PostToolUse-edit': edited('/repo/src/a.ts', 'export const a = 1;\nexport const b = 2;\n'),
    'PostToolUse-bash': { kind: 'shell', output: 'ok', durationMs: 26, background: false },
    'PostToolUse-bash-background': { kind: 'shell', output: '', background: true },
    'PostToolUse-notebookedit': edits('after-edit', '/repo/n.ipynb'),
    'PostToolUse-read': null,
    'PostToolUse-agent': { kind: 'handback', cwd: '/repo/sub' },
    'PostToolUse-agent-background': null,
    'PostToolUseFailure-bash-edit-then-fail': { kind: 'shell', output: 'Exit code 3\nout\nerr', durationMs: 14 },
    'Stop-normal': { kind: 'stop', reply: 'All done.', idle: true },
    'Stop-background-running': { kind: 'stop', idle: false },
    'SessionEnd-exit': null,
  },
  codex: {
    'SessionStart-startup': { kind: 'start' },
    'UserPromptSubmit-typed': { kind: 'prompt', text: 'fix the tests' },
    'PreToolUse-apply_patch': edits('before-edit', ...PATCHED),
    'PreToolUse-bash': null,
    'PreToolUse-bash-heredoc-patch': edits('before-edit', 'src/hd.ts'),
    'PostToolUse-apply_patch': edits('after-edit', ...PATCHED),
    'PostToolUse-bash-edit-then-fail': { kind: 'shell', output: '' },
    'Stop-normal': { kind: 'stop', reply: 'done', idle: true },
  },
  gemini: {
    'SessionStart-startup': { kind: 'start' },
    'BeforeAgent-with-hook-context': { kind: 'prompt', text: 'fix the tests' },
    'BeforeTool-replace': edits('before-edit', 'src/a.ts'),
    'AfterTool-write_file': edited('src/new.ts', null),
    'AfterTool-replace': edited('src/a.ts', 'export const a = 1;\nexport const b = 2;\n'),
    'AfterTool-shell-edit-then-fail': { kind: 'shell', output: 'Exit Code: 3' },
    'AfterAgent-normal': { kind: 'stop', reply: 'done' },
  },
  copilot: {
    'SessionStart-new': { kind: 'start' },
    'UserPromptSubmit-typed': { kind: 'prompt', text: 'make the tests pass' },
    'PreToolUse-edit': edits('before-edit', '/repo/a.ts'),
    'PostToolUse-create': edits('after-edit', '/repo/b.ts'),
    'PostToolUse-apply_patch': edits('after-edit', 'a.ts'),
    'PostToolUse-bash-edit-then-fail': { kind: 'shell', output: '\n<shellId: 0 completed with exit code 3>' },
    'Stop-normal': { kind: 'stop' },
  },
};

describe.each(Object.keys(MEANINGS))('%s', (name) => {
  const client = clientNamed(name);
  const captured = readdirSync(join(PAYLOADS, name)).map((file) => file.replace('.json', ''));
  const usable = captured.flatMap((file) => client.decode(payload(name, file)) ?? []);

  test.each(captured)('reads %s', (file) => {
    expect({ event: client.decode(payload(name, file))?.event ?? null }).toMatchObject({ event: MEANINGS[name][file] });
  });

  test('says nothing when there is nothing to say', () => {
    expect(new Set(usable.map(({ encode }) => encode({})))).toEqual(new Set(['']));
  });

  test('denies only before an edit, never allows, and never keeps the agent going', () => {
    for (const { event, encode } of usable) {
      const reply = encode({ model: 'FOR-MODEL', deny: 'DENIAL' });
      expect(reply.includes('DENIAL')).toBe(event.kind === 'before-edit');
      expect(reply.includes('FOR-MODEL')).toBe(event.kind !== 'stop');
      expect(reply).not.toContain('allow');
    }
  });

  test('survives any value in any field', () => {
    const damaged = fc
      .constantFrom(...captured.map((file) => payload(name, file)))
      .chain((whole) => fc.tuple(fc.constant(whole), fc.constantFrom(...Object.keys(whole)), fc.jsonValue()))
      .map(([whole, key, value]) => ({ ...whole, [key]: value }));
    fc.assert(
      fc.property(fc.oneof(damaged, fc.jsonValue()), (input) => {
        expect(() => client.decode(input)?.encode({ person: 'x' })).not.toThrow();
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});

test.each([
  ['plan', 'specify'],
  ['auto', 'build'],
  ['somethingNew', undefined],
  ['constructor', undefined],
])('the mode %s gives the posture %s', (mode, posture) => {
  const input = { ...payload('claude', 'UserPromptSubmit-typed'), permission_mode: mode };
  expect(clientNamed('claude').decode(input).event.posture).toBe(posture);
});

test.each([
  ['a file too large to send', 'Write', { type: 'update', originalFile: null }, edited('a.ts', undefined)],
  ['output too long to send', 'Bash', { stdout: 'a', persistedOutputPath: '/out.txt' }, { outputFile: '/out.txt' }],
  ['a monitor', 'Monitor', {}, { kind: 'shell', command: 'make', background: true }],
])('Claude Code reports %s', (_what, tool_name, tool_response, meaning) => {
  const input = {
    hook_event_name: 'PostToolUse',
    tool_name,
    tool_input: { file_path: 'a.ts', command: 'make' },
    tool_response,
  };
  expect(clientNamed('claude').decode(input).event).toMatchObject(meaning);
});

test("Claude Code's matcher takes MCP tools, and not every tool whose name holds another's", () => {
  const { matcher } = triggersOf(clientNamed('claude')).find(
    ({ event, occasion }) => event === 'PostToolUse' && occasion === 'other',
  );
  const tools = ['Bash', 'BashOutput', 'Monitor', 'Task', 'TaskUpdate', 'mcp__files__write'];
  expect(tools.filter((tool) => new RegExp(matcher).test(tool))).toEqual([
    'Bash',
    'Monitor',
    'Task',
    'mcp__files__write',
  ]);
});

// These follow the fields in Cursor's documentation; none was captured from Cursor.
describe('cursor', () => {
  const decode = (hook_event_name, fields = {}) =>
    clientNamed('cursor').decode({ hook_event_name, conversation_id: 'c', workspace_roots: ['/repo'], ...fields });
  const write = { tool_name: 'Write', tool_input: { file_path: '/repo/a.ts', content: '' } };
  const shell = { tool_name: 'Shell', tool_input: { command: 'npm test' }, duration: 50, cwd: '' };

  test.each([
    ['sessionStart', { workspace_roots: ['/c:/repo'] }, { kind: 'start', session: 'c', cwd: 'c:/repo' }],
    ['beforeSubmitPrompt', { prompt: 'go' }, { kind: 'prompt', text: 'go', unheard: true }],
    ['preToolUse', write, edits('before-edit', '/repo/a.ts')],
    ['postToolUse', write, edits('after-edit', '/repo/a.ts')],
    [
      'postToolUse',
      { ...shell, tool_output: '{"exitCode":0,"stdout":"ok"}' },
      { cwd: '/repo', output: 'ok', durationMs: 50 },
    ],
    ['postToolUse', { ...shell, tool_output: 'ok' }, { command: 'npm test', output: 'ok' }],
    ['postToolUseFailure', { ...shell, error_message: 'timed out' }, { kind: 'shell', output: 'timed out' }],
    ['postToolUse', { tool_name: 'MCP:write' }, { kind: 'shell' }],
    ['stop', { status: 'completed' }, { kind: 'stop' }],
  ])('reads %s %j', (name, fields, meaning) => {
    expect(decode(name, fields).event).toMatchObject(meaning);
  });

  test('denies only before an edit, and never makes the agent go on', () => {
    const reply = { model: 'M', deny: 'D', person: 'P' };
    expect(JSON.parse(decode('preToolUse', write).encode(reply))).toEqual({
      permission: 'deny',
      agent_message: 'D',
      user_message: 'D',
    });
    expect(JSON.parse(decode('postToolUse', write).encode(reply))).toEqual({ additional_context: 'M' });
    expect(decode('stop').encode(reply)).toBe('');
  });
});

test('leaving plan mode is announced, and then carries the plan, unless it failed', () => {
  const eventOn = (name) =>
    clientNamed('claude').decode({ hook_event_name: name, tool_name: 'ExitPlanMode', tool_input: { plan: 'P' } })
      ?.event;
  expect(eventOn('PreToolUse')).toMatchObject({ kind: 'before-build', text: 'P' });
  expect(eventOn('PostToolUse')).toMatchObject({ kind: 'plan', text: 'P' });
  expect(eventOn('PostToolUseFailure')).toBeUndefined();
});

test("other clients that load Claude's settings are left alone", () => {
  const cursor = { ...payload('claude', 'PreToolUse-edit'), cursor_version: '2.4', conversation_id: 'c' };
  const copilot = Object.keys(MEANINGS.copilot).map((file) => payload('copilot', file));
  expect([cursor, ...copilot].flatMap((input) => clientNamed('claude').decode(input) ?? [])).toEqual([]);
});

test.each(['C:\\repo\\src\\a.test.ts', '\\\\server\\share\\a.ts', 'src\\a.ts'])('the path %s does no harm', (path) => {
  const input = {
    ...payload('claude', 'PostToolUse-write-subagent'),
    cwd: 'C:\\repo',
    tool_input: { file_path: path },
  };
  expect(heard(createRepo({ 'a.ts': '' }).vigia(['hook'], { input: JSON.stringify(input) })).raw).toBe('');
});
