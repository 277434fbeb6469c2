import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { clientNamed } from '../../src/clients/index.ts';
import { createRepo, PROJECT } from '../support/repo.ts';
import { heard } from '../support/session.ts';

const PAYLOADS = join(PROJECT, 'test/payloads');
const payload = (client, name) => JSON.parse(readFileSync(join(PAYLOADS, client, `${name}.json`), 'utf8'));
const edits = (kind, ...paths) => ({ kind, edits: paths.map((path) => ({ path })) });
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
    'PostToolUse-write-subagent': { ...edits('after-edit', '/repo/src/sub.ts'), agent: 'a90ec0fc5d60b5a3a' },
    'PostToolUse-notebookedit': edits('after-edit', '/repo/n.ipynb'),
    'PostToolUse-read': null,
    'PostToolUse-agent': { kind: 'handback', cwd: '/repo/sub' },
    'PostToolUse-agent-background': null,
    'PostToolUseFailure-bash-edit-then-fail': { kind: 'shell' },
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
    'PostToolUse-bash-edit-then-fail': { kind: 'shell' },
    'Stop-normal': { kind: 'stop', reply: 'done', idle: true },
  },
  gemini: {
    'SessionStart-startup': { kind: 'start' },
    'BeforeAgent-with-hook-context': { kind: 'prompt', text: 'fix the tests' },
    'BeforeTool-replace': edits('before-edit', 'src/a.ts'),
    'AfterTool-write_file': edits('after-edit', 'src/new.ts'),
    'AfterTool-shell-edit-then-fail': { kind: 'shell' },
    'AfterAgent-normal': { kind: 'stop', reply: 'done' },
  },
  copilot: {
    'SessionStart-new': { kind: 'start' },
    'UserPromptSubmit-typed': { kind: 'prompt', text: 'make the tests pass' },
    'PreToolUse-edit': edits('before-edit', '/repo/a.ts'),
    'PostToolUse-create': edits('after-edit', '/repo/b.ts'),
    'PostToolUse-apply_patch': edits('after-edit', 'a.ts'),
    'PostToolUse-bash-edit-then-fail': { kind: 'shell' },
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
