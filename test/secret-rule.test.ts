import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CREDENTIALS } from './support/credentials.ts';
import { judgeFiles } from './support/judge.ts';
import { createRepo } from './support/repo.ts';
import { createSession } from './support/session.ts';

const TOKEN = CREDENTIALS['a GitHub token'];

function started(files = {}) {
  const repo = createRepo({ '.gitignore': '.env\n', ...files });
  const session = createSession(repo);
  session.start();
  session.prompt();
  return { repo, session };
}

it.each(Object.entries(CREDENTIALS))('takes %s for no placeholder', async (label, value) => {
  const { findings } = await judgeFiles({}, { 'deploy.conf': `# settings\n${value}\n` });
  expect(findings).toMatchObject([{ rule: 'secret', line: 2, message: expect.stringContaining(label) }]);
});

it.each([
  ['deploy/run', `export TOKEN=${TOKEN}\n`],
  ['src/api.ts', `// TODO: rotate ${TOKEN}\nexport const mockUsers = ['${TOKEN}'];\n`],
  ['src/broken.ts', `export const token = ('${TOKEN}';\n`],
])('tells a token in %s, and neither quotes nor stores it', (file, text) => {
  const { repo, session } = started();
  const { model, raw } = session.edit(file, text);
  expect(model).toMatch(new RegExp(`E secret +${file}:1 — a GitHub token`));

  const reports = ['text', 'json', 'sarif'].map((format) => repo.vigia(['check', '--format', format]).stdout);
  const stored = readdirSync(repo.root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && join(entry.parentPath, entry.name) !== repo.path(file))
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), 'latin1'));
  const start = TOKEN.slice(4, 16);
  expect([raw, session.stop().raw, ...reports, ...stored].filter((said) => said.includes(start))).toEqual([]);
});

it('tells a token that a command wrote', () => {
  const { repo, session } = started();
  repo.write({ 'notes.txt': `${TOKEN}\n` });
  expect(session.shell('gh auth token > notes.txt').model).toMatch(/E secret +notes.txt:1/);
});

it('is silent about a file that git ignores', () => {
  expect(started().session.edit('.env', `TOKEN=${TOKEN}\n`).model).toBe('');
});

it('is silent about a token that was committed, or that the person had not yet committed', () => {
  const repo = createRepo({ 'old.conf': `${TOKEN}\n` }).write({ 'new.conf': `${TOKEN}\n` });
  const session = createSession(repo);
  session.start();
  session.prompt();
  expect(session.edit('old.conf', `port=1\n${TOKEN}\n`).model).toBe('');
  expect(session.edit('new.conf', `port=1\n${TOKEN}\n`).model).toBe('');
});

it("leaves a test's own private key to the review list", async () => {
  const { findings, review } = await judgeFiles({}, { 'test/server.key': CREDENTIALS['a private key'] });
  expect({ findings, review }).toMatchObject({ findings: [], review: [{ rule: 'secret' }] });
});
