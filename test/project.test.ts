import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';
import { DEFAULT_POLICY } from '../src/core/policy.ts';
import { checkContext } from '../src/engine/context.ts';
import { PATIENT } from '../src/engine/whole-change.ts';
import { findRepo } from '../src/workspace/repo.ts';
import { createRepo, scratch } from './support/repo.ts';
import { atWork, listed } from './support/shop.ts';

// The bundle's loader of addons needs a CommonJS module.
vi.mock('../src/parsers/addon.ts', () => ({
  loadAddon: (name: string, file: string) => require(`${import.meta.dirname}/../node_modules/${name}/${file}`),
}));

const SLUG = `export function slugify(title: string) {
  const words = title.toLowerCase().split(' ');
  return words.filter((word) => word.length > 0).join('-');
}
`;
const user = (name: string) => `import { ${name} } from './text';\nexport const slug = ${name}('a b');\n`;
const FILES = {
  'src/text.ts': SLUG,
  'src/a.ts': user('slugify'),
  'src/b.ts': user('slugify'),
  'src/other.ts': 'export {};\n',
};
const RENAMED = SLUG.replace('slugify', 'toSlug');
const GREEN = { stdout: ' Test Files  1 passed (1)\n      Tests  3 passed (3)\n' };
const INDEX = '.git/vigia/functions';

const reportOf = (repo, ...args: string[]) => JSON.parse(repo.vigia([...args, '--format', 'json']).stdout);
const messagesIn = ({ findings }) => findings.map(({ message }) => message);

describe('a broken reference in the hook', () => {
  it('waits until the agent moves on, and lists the users that are left', () => {
    const { agent } = atWork(createRepo(FILES));
    expect(agent.edit('src/text.ts', RENAMED).model).toBe('');
    expect(agent.edit('src/a.ts', user('toSlug')).model).toBe('');
    expect(agent.edit('src/other.ts', 'export const one = 1;\n').model).toMatch(
      /slugify is gone; still used in src\/b.ts:1$/m,
    );
    expect(agent.edit('src/other.ts', 'export const one = 2;\n').model).toBe('');
  });

  it('is never told if the agent repairs it first', () => {
    const { agent, repo } = atWork(createRepo(FILES));
    const replies = [
      agent.edit('src/text.ts', RENAMED),
      agent.edit('src/a.ts', user('toSlug')),
      agent.edit('src/b.ts', user('toSlug')),
      agent.edit('src/other.ts', "import './later';\n"),
      agent.edit('src/later.ts', 'export {};\n'),
      agent.stop(),
    ];
    expect(replies.map(({ raw }) => raw).join('')).toBe('');
    expect(listed(repo)).toEqual([]);
  });

  it('waits while the agent writes the code that a new test uses', () => {
    const files = { 'go.mod': 'module shop\n', 'cart.go': 'package shop\n', 'main/main.go': 'package main\n' };
    const { agent } = atWork(createRepo(files));
    expect(agent.edit('cart_test.go', 'package shop\n\nvar want = Total()\n').model).toBe('');
    expect(agent.edit('cart.go', 'package shop\n\nconst rate = 2\n').model).toBe('');
    expect(agent.edit('main/main.go', 'package main\n\nconst one = 1\n').model).toContain('Total is neither defined');
  });

  it('is looked for again on the disk, where an ignored file may have come from a build', () => {
    const { agent, repo } = atWork(createRepo(FILES));
    agent.edit('src/other.ts', "import './later';\n");
    repo.write({ '.git/info/exclude': 'src/later.ts\n', 'src/later.ts': 'export {};\n' });
    expect(agent.edit('src/a.ts', `${user('slugify')}export const one = 1;\n`).model).toBe('');
  });
});

describe('a copy', () => {
  it('is told once it has lasted until a green run', () => {
    const { agent } = atWork(createRepo(FILES));
    expect(agent.edit('src/other.ts', RENAMED).model).toBe('');
    expect(agent.run('npm test', undefined, GREEN).model).toContain('toSlug copies slugify in src/text.ts:1');
  });

  it('is not told if it was the first half of a move', () => {
    const { agent } = atWork(createRepo(FILES));
    agent.edit('src/other.ts', SLUG);
    agent.edit('src/text.ts', "export * from './other';\n");
    expect(agent.run('npm test', undefined, GREEN).raw).toBe('');
  });

  it('makes no index within an edit, and is found once there is one', () => {
    const { agent, repo } = atWork(createRepo(FILES));
    rmSync(repo.path(INDEX));
    agent.edit('src/other.ts', RENAMED);
    expect(readdirSync(repo.path('.git/vigia'))).not.toContain('functions');
    agent.stop();
    expect(readdirSync(repo.path('.git/vigia'))).toContain('functions');
    expect(listed(repo)).toEqual(['copy src/other.ts']);
  });

  it.each(['', 'functions-1', `functions-1${'9'.repeat(200)}\n{"path":`])(
    'is found though the index holds %j',
    (junk) => {
      const { repo } = atWork(createRepo(FILES));
      writeFileSync(repo.path(INDEX), junk);
      repo.write({ 'src/other.ts': RENAMED });
      expect(listed(repo)).toEqual(['copy src/other.ts']);
    },
  );
});

describe('check', () => {
  it('finds the users that git does not track yet, and keeps the fingerprint as they go', () => {
    const repo = createRepo(FILES);
    repo.write({ 'src/text.ts': RENAMED, 'src/c.ts': user('slugify') });
    const first = reportOf(repo, 'check');
    expect(messagesIn(first)).toEqual([
      './text has no slugify',
      'slugify is gone; still used in src/a.ts:1, src/b.ts:1',
    ]);
    repo.write({ 'src/a.ts': user('toSlug'), 'src/c.ts': null });
    expect(reportOf(repo, 'check').findings).toMatchObject([{ fingerprint: first.findings[1].fingerprint }]);
  });

  it('judges a staged change among the staged files', () => {
    const repo = createRepo(FILES);
    repo.write({ 'src/text.ts': RENAMED, 'src/a.ts': user('toSlug'), 'src/b.ts': user('toSlug') });
    repo.git('add', 'src/text.ts', 'src/a.ts');
    expect(messagesIn(reportOf(repo, 'check', '--staged'))).toEqual(['slugify is gone; still used in src/b.ts:1']);
  });
});

describe('replay', () => {
  it('judges each commit among the files of its own day, and leaves nothing behind', () => {
    const repo = createRepo(FILES);
    const commit = (files) => {
      repo.write(files);
      repo.git('add', '-A');
      repo.git('commit', '-m', 'Next');
    };
    commit({ 'src/text.ts': RENAMED, 'src/a.ts': user('toSlug') });
    commit({ '.gitignore': 'src/local.ts\n', 'src/other.ts': `import './local';\n${SLUG}` });
    commit({ '.gitignore': null, 'src/a.ts': null, 'src/b.ts': null, 'src/text.ts': null, 'src/other.ts': null });
    const temporary = scratch();
    const { stdout } = repo.vigia(['replay', '--last', '3', '--format', 'json'], { env: { TMPDIR: temporary } });
    expect(JSON.parse(stdout).commits.map(messagesIn)).toEqual([
      [],
      ['slugify copies toSlug in src/text.ts:1'],
      ['slugify is gone; still used in src/b.ts:1'],
    ]);
    expect(readdirSync(temporary)).toEqual([]);
  });
});

describe('what a test reaches', () => {
  const repo = createRepo({
    ...FILES,
    'test/a.test.ts': "import '../src/a';\n",
    'test/other.test.ts': "import '../src/other';\nimport '../src/deleted';\n",
    'test/cli.test.ts': "import 'node:child_process';\n",
    'shop/__init__.py': '',
    'shop/money.py': '',
    'shop/cart.py': 'from . import money\n',
    'tests/test_cart.py': 'from shop.cart import money\n',
    'go.mod': 'module example.com/shop\n',
    'money/money.go': 'package money\n',
    'cart/cart.go': 'package cart\nimport _ "example.com/shop/money"\n',
    'cart/cart_test.go': 'package cart\n',
    'src/main/java/shop/Money.java': 'package shop;\nclass Money {}\n',
    'src/test/java/shop/CartTest.java': 'package shop;\nclass CartTest { Money money; }\n',
  });

  it.each([
    ['src/text.ts', 'test/a.test.ts'],
    ['src/deleted.ts', 'test/other.test.ts'],
    ['shop/money.py', 'tests/test_cart.py'],
    ['money/money.go', 'cart/cart_test.go'],
    ['src/main/java/shop/Money.java', 'src/test/java/shop/CartTest.java'],
  ])('includes %s for %s, and nothing unrelated', async (path, test) => {
    const reached = await reachOf(test);
    expect(reached).toContain(path);
    expect(reached).not.toContain('src/b.ts');
  });

  it('is everything if it imports no code of the project', async () => {
    expect(await reachOf('test/cli.test.ts')).toBe('everything');
  });

  async function reachOf(test: string) {
    const context = checkContext(findRepo(repo.root), DEFAULT_POLICY, { limits: PATIENT, wholeChange: true });
    await context.loadLanguageOf(test);
    return context.project.reach(test);
  }
});
