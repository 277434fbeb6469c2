import { lstatSync, mkdirSync, readdirSync, readlinkSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openRepo, scratch } from '../support/repo.ts';
import { atWork, SKIPPED, shop, TEST } from '../support/shop.ts';

function workIn(repo) {
  const { agent } = atWork(repo);
  expect(agent.edit(TEST, SKIPPED).model).toContain('E weak-test');
  agent.stop();
  repo.vigia(['task', 'start', '--kind', 'feature', '--goal', 'Add coupons']);
  repo.vigia(['task', 'drop']);
  repo.vigia(['drift', 'forget']);
  return agent;
}

function textsUnder(repo, folder) {
  const names = readdirSync(repo.path(folder), { recursive: true }).map((name) => join(folder, name));
  return names.filter((name) => lstatSync(repo.path(name)).isFile()).map(repo.read);
}

describe('what Vigía did not make', () => {
  it('stays when it is the link that stands for .git', () => {
    const repo = shop();
    const store = join(scratch(), 'store.git');
    renameSync(repo.path('.git'), store);
    symlinkSync(store, repo.path('.git'));
    const agent = workIn(repo);
    expect(readlinkSync(repo.path('.git'))).toBe(store);
    expect(repo.git('status', '--porcelain')).toBe(`M ${TEST}`);
    expect(agent.shell().raw).toBe('');
  });

  it.each(['.vigia', '.git/vigia', '.git/vigia/cache', '.vigia/.gitignore'])('stays as a file at %s', (place) => {
    const repo = shop().write({ [place]: 'my own text' });
    workIn(repo);
    expect(repo.read(place)).toBe('my own text');
  });

  it.each(['.vigia', '.git/vigia', '.git/vigia/cache'])('stays as a link at %s', (place) => {
    const repo = shop();
    const elsewhere = openRepo(scratch()).write({ 'task.json': 'mine' });
    mkdirSync(dirname(repo.path(place)), { recursive: true });
    symlinkSync(elsewhere.root, repo.path(place));
    workIn(repo);
    expect(readlinkSync(repo.path(place))).toBe(elsewhere.root);
    expect(textsUnder(elsewhere, '.')).toEqual(['mine']);
  });

  it.each(['.vigia/state.json', '.vigia/log', '.git/vigia/lock', '.git/vigia/task.json'])(
    'keeps its contents as a folder at %s',
    (place) => {
      const repo = shop().write({ [`${place}/notes.txt`]: 'my own text' });
      workIn(repo);
      expect(textsUnder(repo, dirname(place))).toContain('my own text');
    },
  );
});
