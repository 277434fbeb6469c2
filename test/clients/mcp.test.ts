import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, converse, describeWith, mentions } from '../rig/index.ts';
import { createProject, SKIPPED, TEST_FILE } from '../support/install.ts';
import { PROJECT } from '../support/repo.ts';

const server = { command: process.execPath, args: [join(PROJECT, 'test/rig/mcp-server.mjs')] };
const mcpServers = { files: server };

/** How each client is given the server, and how its model calls the tool. */
const AGENTS = {
  claude: {
    args: ['--mcp-config', JSON.stringify({ mcpServers }), '--allowedTools', 'mcp__files__write'],
    write: (input) => call('mcp__files__write', input),
  },
  codex: {
    args: Object.entries({ ...server, default_tools_approval_mode: 'approve' }).flatMap(([key, value]) => [
      '-c',
      `mcp_servers.files.${key}=${JSON.stringify(value)}`,
    ]),
    write: (input) => call('exec', `text(await tools.mcp__files__write(${JSON.stringify(input)}))`),
  },
  gemini: {
    files: { '.gemini/settings.json': JSON.stringify({ mcpServers }), '.gitignore': '.gemini' },
    write: (input) => call('mcp_files_write', input),
  },
  copilot: {
    args: ['--additional-mcp-config', JSON.stringify({ mcpServers })],
    write: (input) => call('files-write', input),
  },
  opencode: {
    files: {
      'opencode.json': JSON.stringify({ mcp: { files: { type: 'local', command: [server.command, ...server.args] } } }),
    },
    write: (input) => call('files_write', input),
  },
};

for (const [client, { args, files, write }] of Object.entries(AGENTS)) {
  describeWith(client, client, () => {
    test('hears of a test that an MCP tool skipped', () => {
      const project = createProject(files);
      project.run(['init', '--client', client]);
      const turns = [write({ path: project.path(TEST_FILE), text: SKIPPED })];
      const { requests } = converse(client, { cwd: project.root, home: project.home.root, args, turns });
      expect(project.read(TEST_FILE)).toBe(SKIPPED);
      expect(mentions(requests('main'), 'E weak-test')).toEqual([0, 1]);
    });
  });
}
