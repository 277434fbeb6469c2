import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { call, converse, describeWith, mentions } from '../rig/index.ts';
import { createProject, TEST_FILE } from '../support/install.ts';

const patch = (path, from, to) => `*** Begin Patch\n*** Update File: ${path}\n@@\n-${from}\n+${to}\n*** End Patch\n`;
const bash = (command) => call('bash', { command, description: 'Run' });

/** How each client's model replaces a line and runs a command. */
const AGENTS = [
  {
    title: 'Codex',
    client: 'codex',
    edit: (...change) => call('exec', `text(await tools.apply_patch(${JSON.stringify(patch(...change))}))`),
    shell: (cmd) => call('exec', `text(await tools.exec_command(${JSON.stringify({ cmd })}))`),
  },
  {
    title: 'Gemini CLI',
    client: 'gemini',
    edit: (file_path, old_string, new_string) =>
      call('replace', { file_path, old_string, new_string, instruction: 'Edit' }),
    shell: (command) => call('run_shell_command', { command }),
  },
  {
    title: "Copilot CLI with Anthropic's models",
    client: 'copilot',
    edit: (path, old_str, new_str) => call('edit', { path, old_str, new_str }),
    shell: bash,
  },
  {
    title: "Copilot CLI with OpenAI's models",
    client: 'copilot',
    env: { COPILOT_PROVIDER_TYPE: 'openai', COPILOT_PROVIDER_WIRE_API: 'responses', COPILOT_MODEL: 'gpt-5.4' },
    edit: (...change) => call('apply_patch', patch(...change)),
    shell: bash,
  },
  {
    title: "OpenCode with Anthropic's models",
    client: 'opencode',
    edit: (filePath, oldString, newString) => call('edit', { filePath, oldString, newString }),
    shell: bash,
  },
  {
    title: "OpenCode with OpenAI's models",
    client: 'opencode',
    args: ['--model', 'scripted/gpt-5'],
    edit: (...change) => call('apply_patch', { patchText: patch(...change) }),
    shell: bash,
  },
];

for (const { title, client, env, args, edit, shell } of AGENTS) {
  describeWith(client, `${title}, set up by \`vigia init --client ${client}\``, () => {
    let project: ReturnType<typeof createProject>;
    let requests: string[];

    beforeAll(() => {
      project = createProject({ 'vigia.json': '{"version": 1, "enforce": true}', 'lib/other.ts': 'let other;\n' });
      // Claude Code's hooks are there too, as in a team that mixes agents. Copilot runs them.
      project.run(['init']);
      project.run(['init', '--client', client]);
      project.run(['task', 'start', '--kind', 'feature', '--goal', 'Sum', '--scope', 'src/**', '--scope', 'test/**']);
      const turns = [
        edit(project.path(TEST_FILE), "test('adds', () => {", "test.skip('adds', () => {"),
        shell("echo '// TODO: apply the coupon' >> src/sum.ts; exit 3"),
        edit(project.path('lib/other.ts'), 'let other;', 'let changed;'),
        { text: 'The closing words.' },
      ];
      const session = { cwd: project.root, home: project.home.root, prompt: 'The opening words.', turns, env, args };
      requests = converse(client, session).requests('main');
    });

    test('hears of each finding in the next request, once', () => {
      expect(mentions(requests, 'E weak-test')).toEqual([0, 1, 1, 1]);
      expect(mentions(requests, 'W stub-prod')).toEqual([0, 0, 1, 1]);
    });

    test('is denied an edit outside the scope, and told why', () => {
      expect(project.read('lib/other.ts')).toBe('let other;\n');
      expect(requests.map((request) => /\[vigia\][^"]*scope/.test(request))).toEqual([false, false, false, true]);
    });

    test('leaves its prompt, its edits and its reply with the observer', () => {
      const entries = readdirSync(project.home.path('.local/state/vigia'), { recursive: true, withFileTypes: true });
      const files = entries.filter((entry) => entry.isFile());
      const records = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join();
      for (const text of ['The opening words.', 'test.skip(', 'apply the coupon']) expect(records).toContain(text);
      // Copilot does not pass the reply on.
      expect(records.includes('The closing words.')).toBe(client !== 'copilot');
    });
  });
}
