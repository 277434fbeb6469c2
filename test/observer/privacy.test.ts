import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hash } from '../../src/core/text.ts';
import { applyPatch, hashLines, patchFrom } from '../../src/observer/compare/patch.ts';
import { createRepo, openRepo, scratch } from '../support/repo.ts';
import { createSession } from '../support/session.ts';
import { CSS, drifted, folderIn, SHOP, watched } from './support.ts';

const TOKEN = `ghp_${'a1B2c3'.repeat(6)}`;
const YAML = 'database:\n  user: shop-admin\n  password: hunter2hunter2\n\n\n\n\npool: 5\n';
const DAY_MS = 86_400_000;

/** All the text in the files under a folder. */
function textUnder(folder) {
  const paths = existsSync(folder) ? readdirSync(folder, { recursive: true }).map((name) => join(folder, name)) : [];
  return paths.flatMap((path) => (statSync(path).isFile() ? readFileSync(path, 'latin1') : [])).join('\n');
}

describe('what is stored', () => {
  it('lies outside the project, as patches, without credentials', () => {
    const { repo, turn, drift } = watched({ ...SHOP, 'application.yml': YAML });
    turn(`Enlarge the pool; my token is ${TOKEN}`, { 'application.yml': [['pool: 5', 'pool: 9']] }, `Used ${TOKEN}`);
    expect(textUnder(folderIn(repo))).toMatch(/Enlarge the pool.*pool: 9/s);
    expect(textUnder(folderIn(repo))).not.toContain('shop-admin');

    turn('Decrease the card margin', {
      'src/shop.css': [['24px', '8px']],
      'application.yml': [['hunter2hunter2', 'hunter3hunter3']],
    });
    expect(drift()).toContain('password: REDACTED');
    expect(textUnder(folderIn(repo))).not.toMatch(new RegExp(`hunter|${TOKEN}`));
    expect(textUnder(repo.root)).not.toContain('Enlarge the pool');
  });

  it('has no line of a private key that was replaced', () => {
    const key = (body) => `const key = \`-----BEGIN RSA PRIVATE KEY-----\n${body}\n-----END RSA PRIVATE KEY-----\`;\n`;
    const { repo, turn } = watched({ 'src/key.js': key('MIIEold'.repeat(20)) });
    turn('Rotate the key', { 'src/key.js': key('MIIEnew'.repeat(20)) });

    expect(textUnder(folderIn(repo))).toContain('src/key.js');
    expect(textUnder(folderIn(repo))).not.toContain('MIIE');
  });

  it('follows a repository that is moved, and is not shared with a copy', () => {
    const { repo, drift, flags } = drifted();
    drift('tag', flags()[0].id, 'drifted');
    const [copy, moved] = [openRepo(join(scratch(), 'copy')), openRepo(join(scratch(), 'moved'))];
    cpSync(repo.root, copy.root, { recursive: true });
    expect(copy.vigia(['drift', '--all']).stdout).toContain('No session is on record');
    renameSync(repo.root, moved.root);
    expect(moved.vigia(['drift', '--all']).stdout).toContain('tagged: drifted');
  });

  it('expires though its repository is never opened again', () => {
    const folder = folderIn(drifted().repo);
    const longAgo = new Date(Date.now() - 15 * DAY_MS);
    for (const name of readdirSync(folder)) utimesSync(join(folder, name), longAgo, longAgo);
    drifted();

    expect(readdirSync(folder)).toEqual([]);
  });

  it('is nothing while vigia.json is unusable', () => {
    const { repo } = drifted({ ...SHOP, 'vigia.json': '{ "observer": false, "ignor": [] }' });

    expect(textUnder(folderIn(repo))).toBe('');
  });
});

describe('the person', () => {
  it('is told once, and the model never', () => {
    const env = { XDG_STATE_HOME: scratch() };
    const [first, second] = [createSession(createRepo(SHOP), { env }), createSession(createRepo(SHOP), { env })];

    expect(first.start()).toMatchObject({ model: '', person: expect.stringContaining('vigia drift off') });
    expect([first.prompt().raw, second.start().raw]).toEqual(['', '']);
  });

  it('is not told where nothing is stored', () => {
    const repo = createRepo({ 'vigia.json': '{ "observer": false }' });

    expect(createSession(repo, { env: { XDG_STATE_HOME: scratch() } }).prompt().raw).toBe('');
  });

  it('can turn it off for themselves alone', () => {
    const env = { XDG_STATE_HOME: scratch() };
    const repo = createRepo(SHOP);
    repo.vigia(['drift', 'off'], { env });
    createSession(repo, { env }).prompt('A first prompt');
    repo.vigia(['drift', 'on'], { env });
    createSession(repo, { env: { ...env, VIGIA_OBSERVER: 'off' } }).prompt('A second prompt');
    createSession(repo, { env }).prompt('A third prompt');

    expect(textUnder(env.XDG_STATE_HOME).match(/A \w+ prompt/g)).toEqual(['A third prompt']);
    expect(repo.git('status', '--porcelain')).toBe('');
  });
});

describe('the records of version 0.1', () => {
  const AT = Date.now() - DAY_MS;
  const prompt = `Decrease the card margin (${TOKEN})`;

  function withOldRecords() {
    const session = watched({ ...SHOP, 'application.yml': YAML });
    const { repo } = session;
    const file = { kind: 'file', at: AT, root: repo.root, base: repo.git('rev-parse', 'HEAD') };
    const entries = [
      { ...file, path: 'application.yml', by: 'other', text: YAML.replace('5', '9') },
      { kind: 'prompt', at: AT, session: 'old', text: prompt },
      { ...file, path: 'src/shop.css', by: 'agent', text: CSS.replace('24px', '8px').replace('white', 'pink') },
      { kind: 'stop', at: AT, reply: 'Done.', idle: true },
    ];
    const flag = {
      id: 'abc1234',
      seam: 'B',
      kind: 'unrelated-change',
      session: 'old',
      at: new Date(AT).toISOString(),
      prompt,
      changes: [{ file: 'src/shop.css', patch: '@@ -1,1 +1,1 @@\n-a\n+b\n' }],
      sentence: 'You asked.',
      tag: 'justified',
    };
    const part = `.git/vigia/observer/${hash('old')}.${Math.floor(AT / DAY_MS)}.open.jsonl`;
    repo.write({ [part]: entries.map((entry) => `\n${JSON.stringify(entry)}\n`).join('') });
    const tag = () => repo.write({ '.git/vigia/observer/tags.jsonl': JSON.stringify({ id: flag.id, flag }) });
    return { ...session, tag };
  }

  it('move at the next prompt, and give the same flags without their credentials and whole files', () => {
    const { repo, agent, seen } = withOldRecords();
    agent.prompt('What does shipping cost?');

    expect(existsSync(repo.path('.git/vigia/observer'))).toBe(false);
    expect(textUnder(folderIn(repo))).not.toMatch(new RegExp(`shop-admin|hunter|${TOKEN}`));
    expect(seen('--all')).toEqual(['unrelated-change src/shop.css']);
  });

  it('keep their tags, also where a credential leaves the prompt', () => {
    const { repo, tag, flags } = withOldRecords();
    tag();

    expect(flags('--all')).toMatchObject([{ id: 'abc1234', tag: 'justified' }]);
    expect(flags()).toEqual([]);
    expect(textUnder(folderIn(repo))).not.toContain(TOKEN);
  });

  it('leave behind what Vigía did not make', () => {
    const { repo, seen } = withOldRecords();
    mkdirSync(repo.write({ '.git/vigia/observer/notes.txt': 'mine' }).path('.git/vigia/observer/more'));

    expect(seen()).toHaveLength(1);
    expect(readdirSync(repo.path('.git/vigia/observer'))).toEqual(['more', 'notes.txt']);
  });
});

it('a stored patch makes the new text, and holds only its new lines', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', 'ab', '', '  c', 'é'), { minLength: 1, maxLength: 20 });
  fc.assert(
    fc.property(lines, lines, (old, now) => {
      const text = now.join('\n');
      const pieces = patchFrom(hashLines(old.join('\n')).lines, hashLines(text).lines, text);
      expect(applyPatch(old, pieces)).toEqual(now);
      expect(
        patchFrom(hashLines(text).lines, hashLines(text).lines, text).filter((piece) => typeof piece === 'string'),
      ).toEqual([]);
    }),
    { seed: 7, numRuns: 1000 },
  );
});
