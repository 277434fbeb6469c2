import { rmSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { BROKEN, CHANGED, contractRepo, places, report, SOUND } from './support.ts';

const TEST = "it('adds', () => {\n  expect(add(1)).toBe(2);\n});\n";

test('outside the cone of a sparse checkout, a broken file blocks and an edited test is not deleted', () => {
  const repo = contractRepo({}, { 'far/a.ts': SOUND, 'far/a.test.ts': TEST });
  repo.write({ 'far/a.ts': BROKEN, 'far/a.test.ts': `// Sums.\n${TEST}` }).commit();
  repo.git('sparse-checkout', 'set', 'src');

  expect(places(report(repo, '--base', 'HEAD~'))).toEqual(['syntax far/a.ts']);
  expect(report(repo)).toMatchObject({ verdict: 'pass', findings: [] });
});

test.each(['--assume-unchanged', '--skip-worktree'])('%s hides nothing', (flag) => {
  const repo = contractRepo({}, { 'a.test.ts': TEST });
  repo.git('update-index', flag, 'a.test.ts');

  expect(places(report(repo.write({ 'a.test.ts': TEST.replace('it', 'it.skip') })))).toEqual(['weak-test a.test.ts']);
});

describe('a file that cannot be compared is no pass', () => {
  const unchecked = (reason) => ({ verdict: 'warn', unchecked: [{ reason: expect.stringContaining(reason) }] });

  test('behind a clean filter', () => {
    const repo = contractRepo({}, { '.gitattributes': '*.test.ts filter=vault\n' });
    repo.git('config', 'filter.vault.clean', 'cksum | sed "s,^,// ,"');
    repo.write({ 'a.test.ts': TEST }).commit().write({ 'a.test.ts': '' });

    expect(report(repo)).toMatchObject(unchecked('the filter vault'));
    expect(report(repo.write({ 'a.test.ts': BROKEN })).verdict).toBe('block');
  });

  test('with its blob missing', () => {
    const repo = contractRepo({}, { 'a.test.ts': TEST });
    const id = repo.git('rev-parse', 'HEAD:a.test.ts');
    rmSync(repo.path(`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`));

    expect(report(repo.write({ 'a.test.ts': '' }))).toMatchObject(unchecked('committed text'));
  });

  test.runIf(process.platform === 'linux')('with a Latin-1 name', () => {
    const repo = contractRepo({});
    writeFileSync(Buffer.from(repo.path('caf\xe9.ts'), 'latin1'), BROKEN);
    expect(report(repo)).toMatchObject(unchecked('not UTF-8'));
    repo.git('add', '.');
    expect(report(repo, '--staged')).toMatchObject(unchecked('not UTF-8'));
  });
});

test('check says how many source files it did not read', () => {
  const repo = contractRepo({}).write({ 'a.rb': 'x\n', 'b.php': 'x\n', 'README.md': 'x\n', 'src/cart.ts': CHANGED });

  expect(report(repo)).toMatchObject({ verdict: 'pass', unread: ['a.rb', 'b.php'] });
  expect(repo.vigia(['check']).stdout).toContain('(4 files changed; 2 files not read: .php, .rb)');
});
