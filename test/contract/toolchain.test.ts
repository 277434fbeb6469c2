import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openRepo, scratch } from '../support/repo.ts';
import { contractRepo, json, report } from './support.ts';

const SETTINGS = '.claude/settings.json';
const acme = { source: { source: 'github', repo: 'acme/plugins' } };
const docs = { command: 'docs-mcp', env: { DOCS_TOKEN: '${DOCS_TOKEN}' } };
const toolchain = {
  marketplaces: { acme },
  plugins: ['lint@acme'],
  mcp: { docs },
  skills: ['release', 'lint:fix'],
  tools: { git: 'apt install git', 'no-such-tool': 'apt install no-such-tool' },
};

test('sync adds the declaration, keeps the rest, and changes nothing the second time', () => {
  const before = '{\r\n\t"model": "x",\r\n\t"enabledPlugins": {\r\n\t\t"mine@own": true\r\n\t}\r\n}\r\n';
  const repo = contractRepo({ toolchain }, { [SETTINGS]: before });

  expect(repo.vigia(['sync'], { env: { DOCS_TOKEN: 'hunter2' } }).status).toBe(0);

  expect(repo.read(SETTINGS)).toContain(
    '{\r\n\t"model": "x",\r\n\t"enabledPlugins": {\r\n\t\t"mine@own": true,\r\n\t\t"lint@acme": true',
  );
  expect(JSON.parse(repo.read(SETTINGS)).extraKnownMarketplaces).toEqual({ acme });
  expect(JSON.parse(repo.read('.mcp.json'))).toEqual({ mcpServers: { docs } });
  expect(repo.commit().vigia(['sync']).stdout).toContain('agree');
  expect(repo.git('status', '--porcelain')).toBe('');
});

test('sync --check and check exit 1 where the files differ, and write nothing', () => {
  const repo = contractRepo({ toolchain });

  expect(repo.vigia(['sync', '--check'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('mcpServers.docs is missing'),
  });
  expect(report(repo).status).toBe(1);
  expect(repo.git('status', '--porcelain')).toBe('');

  repo.vigia(['sync']);
  repo.write({ '.mcp.json': json({ mcpServers: { docs: { env: docs.env, command: docs.command } } }) });
  expect(repo.vigia(['sync', '--check']).status).toBe(0);
  expect(report(repo).gate('toolchain').state).toBe('proven');
});

test.each([
  ['{ "mcpServers": ', '.mcp.json:1:'],
  ['{ "mcpServers": ["mine"] }', '.mcp.json: mcpServers must be an object'],
])('a client file that holds %s is named, and no file is changed', (text, message) => {
  const repo = contractRepo({ toolchain }, { '.mcp.json': text });

  expect(repo.vigia(['sync'])).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(repo.path(SETTINGS))).toBe(false);
});

test('doctor gives the command for all that this machine lacks, and for nothing that it has', () => {
  const repo = contractRepo({ toolchain });
  const home = openRepo(scratch());
  const fixes = (env = {}) =>
    JSON.parse(repo.vigia(['doctor', '--format', 'json'], { env: { HOME: home.root, ...env } }).stdout)
      .problems.map(({ fix }) => fix)
      .filter((fix) => fix !== 'vigia init');
  repo.vigia(['sync']);

  expect(fixes()).toEqual([
    'claude plugin marketplace add acme/plugins',
    'claude plugin install lint@acme --scope project',
    'add .claude/skills/release/SKILL.md',
    'install or update the plugin that has it',
    'export DOCS_TOKEN=…',
    expect.stringContaining('toolchain.tools'),
    'apt install no-such-tool',
  ]);

  repo.write({ '.claude/skills/release/SKILL.md': '' });
  home.write({
    '.claude/plugins/known_marketplaces.json': json({ acme }),
    '.claude/plugins/installed_plugins.json': json({ plugins: { 'lint@acme': [{ installPath: home.path('lint') }] } }),
    'lint/skills/fix/SKILL.md': '',
  });
  expect(fixes({ DOCS_TOKEN: 'set' })).toEqual([
    expect.stringContaining('toolchain.tools'),
    'apt install no-such-tool',
  ]);
});
