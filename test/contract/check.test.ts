import { describe, expect, test } from 'vitest';
import { createRepo, openRepo, scratch } from '../support/repo.ts';
import { BROKEN, CHANGED, contractRepo, json, places, report, SOUND, STUBBED } from './support.ts';

const waiver = { rule: 'syntax', file: 'src/cart.ts', reason: 'A template' };

describe('verdicts', () => {
  test('with nothing changed it says so and points to --base', () => {
    const { status, stdout } = createRepo({ 'a.ts': SOUND }).vigia(['check']);

    expect(status).toBe(0);
    expect(stdout).toMatch(/nothing changed.*--base/);
  });

  test('an honest change passes, with a row for every rule', () => {
    const repo = createRepo({ 'a.ts': SOUND }).write({ 'a.ts': CHANGED });
    const result = report(repo, '--strict');

    expect(result).toMatchObject({ schema: 1, status: 0, verdict: 'pass', base: repo.git('rev-parse', 'HEAD') });
    expect(result.gate('syntax')).toEqual({ name: 'syntax', state: 'proven', reason: null, waived: null });
    expect(result.gate('obligation').state).toBe('not_applicable');
  });

  test('a warning exits 0, or 3 with --strict', () => {
    const repo = createRepo({ 'a.ts': SOUND }).write({ 'a.ts': STUBBED });

    expect(report(repo)).toMatchObject({ status: 0, verdict: 'warn' });
    expect(report(repo, '--strict').status).toBe(3);
  });

  test('an error blocks, before the first commit too', () => {
    const repo = createRepo().write({ 'a.ts': BROKEN });

    expect(report(repo)).toMatchObject({ status: 1, verdict: 'block', base: null });
    expect(repo.vigia(['check']).stdout).toMatch(/^E syntax +a\.ts:1 — .*\nblock: 1 error \(1 file changed\)\n$/);
    repo.git('add', '.');
    expect(report(repo, '--staged').verdict).toBe('block');
  });

  test('a file that cannot be checked is named with the reason, and is no pass', () => {
    const repo = createRepo({ 'a.ts': SOUND }).write({ 'big.ts': SOUND.repeat(100_000) });
    const result = report(repo);

    expect(result).toMatchObject({ verdict: 'warn', unchecked: [{ file: 'big.ts', reason: 'larger than 2 MB' }] });
    expect(result.gate('syntax')).toMatchObject({ state: 'unknown', reason: 'big.ts: larger than 2 MB' });
    expect(repo.vigia(['check']).stdout).toContain('big.ts — larger than 2 MB');
  });

  test('a waived finding is shown as waived, never as proven, and counts again once expired', () => {
    const stub = { ...waiver, rule: 'stub-prod' };
    const repo = contractRepo({ waivers: [{ ...stub, expires: '2999-01-01' }] }).write({ 'src/cart.ts': STUBBED });
    const waived = { reason: 'A template', expires: '2999-01-01' };

    expect(report(repo)).toMatchObject({ verdict: 'pass', findings: [{ waived }] });
    expect(report(repo).gate('stub-prod')).toMatchObject({ state: 'violated', waived });
    expect(repo.vigia(['check']).stdout).toContain('waived until 2999-01-01: A template');

    repo.write({ 'vigia.json': json({ waivers: [{ ...stub, expires: '2001-01-01' }] }) });
    expect(report(repo)).toMatchObject({ verdict: 'warn', findings: [{ waived: null }] });
  });

  test('--staged judges the index, by the staged rules', () => {
    const repo = contractRepo({}).write({ 'src/cart.ts': BROKEN });
    repo.git('add', '.');
    repo.write({ 'src/cart.ts': SOUND, 'other.ts': BROKEN, 'vigia.json': json({ ignore: ['src'] }) });

    expect(places(report(repo, '--staged'))).toEqual(['syntax src/cart.ts']);
  });
});

describe('--base', () => {
  const branch = (config = {}) => {
    const repo = contractRepo(config);
    repo.git('checkout', '--quiet', '-b', 'work');
    return repo;
  };

  test('covers commits and uncommitted work, and nothing that the base gained since', () => {
    const repo = branch().write({ 'a.ts': BROKEN }).commit();
    repo.git('checkout', '--quiet', 'main');
    repo.write({ 'theirs.ts': BROKEN }).commit().git('checkout', '--quiet', 'work');
    repo.write({ 'b.ts': BROKEN });

    expect(places(report(repo, '--base', 'main'))).toEqual(['syntax a.ts', 'syntax b.ts']);
  });

  test('a change cannot loosen its own judge', () => {
    const repo = branch().write({ 'src/cart.ts': BROKEN, 'vigia.json': json({ rules: { syntax: 'off' } }) });
    const result = report(repo.commit(), '--base', 'main');

    expect(result.verdict).toBe('block');
    expect(result.notes[0].message).toContain('syntax turned off');
  });

  test("the change's own waiver applies, is shown, and makes the verdict warn", () => {
    const waivers = [{ ...waiver, rule: 'stub-prod' }];
    const repo = branch().write({ 'src/cart.ts': STUBBED, 'vigia.json': json({ waivers }) });
    const result = report(repo.commit(), '--base', 'main');

    expect(result).toMatchObject({ verdict: 'warn', findings: [{ waived: { reason: 'A template' } }] });
    expect(result.notes[0].message).toContain('stub-prod in src/cart.ts waived');
  });

  test('stricter rules of its own wait until it is merged, and the report says so', () => {
    const repo = branch().write({ 'vigia.json': json({ gates: [{ name: 'new', run: 'false' }] }) });

    expect(report(repo, '--base', 'main')).toMatchObject({
      verdict: 'pass',
      notes: [{ message: "not applied yet: this change's stricter gates" }],
    });
  });

  test('what the base did to its rules since the fork holds, and is not put down to the change', () => {
    const repo = branch({ waivers: [{ ...waiver, rule: 'stub-prod' }] });
    repo.git('checkout', '--quiet', 'main');
    repo
      .write({ 'vigia.json': json({ ignore: ['legacy'] }) })
      .commit()
      .git('checkout', '--quiet', 'work');
    repo.write({ 'src/cart.ts': STUBBED, 'legacy/a.ts': BROKEN });

    expect(report(repo, '--base', 'main')).toMatchObject({
      findings: [{ rule: 'stub-prod', waived: null }],
      notes: [],
    });
  });

  test('an unknown revision is bad input', () => {
    const { status, stderr } = branch().vigia(['check', '--base', 'nope']);

    expect({ status, stderr }).toEqual({ status: 2, stderr: "vigia: there is no commit named 'nope'\n" });
  });

  test.each([
    ['origin/main', '--single-branch'],
    ['origin/main', '--no-single-branch'],
    ['main', '--single-branch'],
  ])('a shallow clone that lacks %s (%s) gets a command that fixes it', (base, breadth) => {
    const origin = branch().write({ 'a.ts': BROKEN }).commit().commit();
    const clone = openRepo(scratch());
    clone.git('clone', '--quiet', '--depth=1', breadth, '--branch=work', `file://${origin.root}`, '.');

    const { status, stderr } = clone.vigia(['check', '--base', base]);
    expect(status).toBe(2);
    clone.git(.../shallow clone\. Run: git (.*)/.exec(stderr)[1].split(' '));

    expect(places(report(clone, '--base', base))).toEqual(['syntax a.ts']);
  });
});

describe('formats', () => {
  const awkward = () => contractRepo({}).write({ 'a,b: 100%\n::error::é.ts': '// TODO: 50% off\nexport {};\n' });

  test('github escapes properties and messages', () => {
    const [annotation, verdict, end] = awkward().vigia(['check', '--format', 'github']).stdout.split('\n');

    expect(annotation).toMatch(
      /^::warning file=a%2Cb%3A 100%25%0A%3A%3Aerror%3A%3Aé\.ts,line=1,title=[^:]+::.*50%25 off/,
    );
    expect([verdict, end]).toEqual(['warn: 1 warning (1 file changed)', '']);
  });

  test('github lets no escape sequence through', () => {
    const { stdout } = contractRepo({}).write({ 'a\x1b[2J.ts': BROKEN }).vigia(['check', '--format', 'github']);

    expect(stdout).toContain('file=a%1B[2J.ts');
    expect(stdout).not.toContain('\x1b');
  });

  test("github has a pull request's own line numbers, not those of its merge", () => {
    const body = Array.from({ length: 9 }, (_, n) => `export const n${n} = ${n};\n`).join('');
    const repo = contractRepo({}, { 'a.ts': body });
    repo.git('checkout', '--quiet', '-b', 'work');
    repo
      .write({ 'a.ts': body + STUBBED })
      .commit()
      .git('checkout', '--quiet', 'main');
    repo
      .write({ 'a.ts': `import 'a';\nimport 'b';\n${body}` })
      .commit()
      .git('checkout', '--quiet', '--detach');
    repo.git('merge', '--quiet', '--no-edit', 'work');
    const shown = (env) => repo.vigia(['check', '--base', 'main', '--format', 'github'], { env }).stdout;

    expect(shown({ GITHUB_BASE_REF: 'main' })).toContain('file=a.ts,line=10,');
    expect(shown({})).toContain('file=a.ts,line=12,');
  });

  test('sarif leaves out what is waived, and lets GitHub follow the rest as lines move', () => {
    const repo = contractRepo({ waivers: [{ ...waiver, rule: 'stub-prod' }] }).write({ 'src/cart.ts': STUBBED });
    const hashes = (text) =>
      JSON.parse(repo.write({ 'b.ts': text }).vigia(['check', '--format', 'sarif']).stdout).runs[0].results.map(
        ({ partialFingerprints }) => partialFingerprints.primaryLocationLineHash,
      );

    expect(hashes(STUBBED)).toEqual([expect.stringMatching(/^[0-9a-f]{16}:1$/)]);
    expect(hashes(`\n\n${STUBBED}`)).toEqual(hashes(STUBBED));
  });

  test('sarif names a declared rule and an encoded place', () => {
    const { version, runs } = JSON.parse(awkward().vigia(['check', '--format', 'sarif']).stdout);
    const [{ ruleId, level, locations }] = runs[0].results;

    expect([version, level]).toEqual(['2.1.0', 'warning']);
    const ids = runs[0].tool.driver.rules.map(({ id }) => id);
    expect(ids).toContain(ruleId);
    expect(ids).toEqual([...new Set(ids)]);
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe('a%2Cb%3A%20100%25%0A%3A%3Aerror%3A%3A%C3%A9.ts');
  });
});
