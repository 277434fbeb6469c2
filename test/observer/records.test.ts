import {
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { applyPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hunksOf, patchOf } from '../../src/observer/compare/changed/hunks.ts';
import { openRepo, scratch } from '../support/repo.ts';
import { createSession } from '../support/session.ts';
import { CART_TEST, CSS, DISCOUNTED, drifted, folderIn, SHOP, SPEC, WEATHER, watched } from './support.ts';

const STRAY = { 'src/cart.js': DISCOUNTED, 'src/weather.js': WEATHER };
const storedIn = (repo) => readdirSync(folderIn(repo)).map((name) => join(folderIn(repo), name));
const journalIn = (repo) => storedIn(repo).find((path) => path.endsWith('.open.jsonl'));
const rewrite = (path, change) => writeFileSync(path, change(readFileSync(path, 'utf8')));

describe('the hook', () => {
  it('says the same bytes with the observer on, off and throwing', () => {
    const thrower = openRepo(scratch()).write({
      'throw.cjs': `const fs = require('node:fs');
        const open = fs.openSync;
        fs.openSync = (path, ...rest) => {
          if (String(path).includes('vigia/observer')) throw new Error('broken');
          return open(path, ...rest);
        };`,
    });
    const [on, off, throwing] = [
      {},
      { observer: false },
      { NODE_OPTIONS: `--require ${thrower.path('throw.cjs')}` },
    ].map(({ observer = true, ...env }) => {
      const files = {
        ...SHOP,
        'SPEC.md': SPEC,
        'test/cart.test.js': CART_TEST,
        'vigia.json': JSON.stringify({ version: 1, observer }),
      };
      const { repo, agent, seen } = watched(files, { env });
      const replies = [
        agent.start(),
        agent.prompt('Add Stripe subscriptions to the cart'),
        agent.edit('src/weather.js', `${WEATHER}// TODO: rain\n`),
        agent.edit('test/cart.test.js', CART_TEST.replace("it('", "it.skip('")),
        agent.shell(),
        agent.stop(),
      ];
      return { said: [...replies.map(({ raw }) => raw), repo.vigia(['list']).stdout], flags: seen().length };
    });
    expect(on.said.join()).toMatch(/stub-prod.*weak-test/s);
    expect(on.flags).toBeGreaterThan(0);
    expect([off, throwing]).toEqual([
      { said: on.said, flags: 0 },
      { said: on.said, flags: 0 },
    ]);
  });
});

describe('the records', () => {
  it("are for their owner's eyes, and hold no secret or ignored file", () => {
    const { repo, agent, edit, write, status } = watched({ ...SHOP, 'SPEC.md': SPEC, '.gitignore': 'local/\n' });
    const secrets = (paths) => Object.fromEntries(paths.map((path) => [path, 'KEY=hunter2\n']));
    agent.prompt('Add a discount to the cart');
    edit({ ...STRAY, ...secrets(['.env', 'api/.env.production', 'local/notes.js']) });
    write(secrets(['.envrc', 'tls/server.pem', 'secrets.yaml', 'local/more.js']));
    agent.shell();
    status();
    const stored = storedIn(repo)
      .map((path) => readFileSync(path, 'utf8'))
      .join();
    expect(stored).toContain('forecast');
    expect(stored).not.toContain('hunter2');
    expect(new Set(storedIn(repo).map((path) => statSync(path).mode & 0o777))).toEqual(new Set([0o600]));
  });

  it('are never written through a link', () => {
    const { repo, turn, drift, seen } = drifted();
    const outside = openRepo(scratch()).write({ 'mine.txt': 'mine' });
    for (const [link, target] of [
      [journalIn(repo), outside.path('mine.txt')],
      [folderIn(repo), outside.root],
    ]) {
      rmSync(link, { recursive: true });
      symlinkSync(target, link);
      turn('What does shipping cost?');
    }
    turn('Add a discount to the cart', STRAY);
    expect(seen()).toEqual(['unrelated-file src/weather.js']);
    drift('forget');
    expect([readdirSync(outside.root), outside.read('mine.txt')]).toEqual([['mine.txt'], 'mine']);
  });

  it('outlast their worktree', () => {
    const { repo, seen } = watched();
    const tree = openRepo(join(scratch(), 'tree'));
    repo.git('worktree', 'add', '--quiet', tree.root);
    const agent = createSession(tree);
    agent.prompt('Decrease the card margin');
    agent.edit('src/shop.css', CSS.replace('24px', '8px').replace('white', 'pink'));
    repo.git('worktree', 'remove', '--force', tree.root);
    expect(seen()).toEqual(['unrelated-change src/shop.css']);
  });

  it('lose nothing else to a damaged one', () => {
    const { repo, turn, drift, flags, status } = drifted();
    drift('tag', flags()[0].id, 'drifted');
    turn('Add a discount to the cart', STRAY);
    const before = flags('--all');
    status();
    for (const path of storedIn(repo))
      rewrite(path, (text) => `\0\xff\nnull\n{"kind":"file","at":1}\n${text}{"kind":"prom`);
    turn('Raise the sidebar margin', {
      'src/shop.css': [
        ['24px', '32px'],
        ['white', 'pink'],
      ],
    });
    expect(flags('--all')).toEqual([...before, expect.objectContaining({ prompt: 'Raise the sidebar margin' })]);
    expect(status()).toContain('drift');
  });

  it("do not lay a lost prompt's work on the one before", () => {
    const { repo, turn, seen } = drifted();
    turn('Fetch the weather forecast', { 'src/weather.js': WEATHER });
    rewrite(journalIn(repo), (text) => text.replace('"Fetch', 'Fetch'));
    expect(seen()).toEqual(['unrelated-change src/shop.css']);
  });

  it('give the same flags whether the person looks after every turn or once', () => {
    const { repo, agent, turn, write, flags, status } = drifted();
    const steps = [
      () => turn('Add a discount to the cart', { 'src/cart.js': DISCOUNTED }),
      () => turn('thanks'),
      () => write({ 'src/weather.js': WEATHER, 'src/sale.js': 'discounted(total);\n' }),
      () => agent.prompt('Round the discount'),
      () => agent.edit('test/cart.test.js', CART_TEST),
    ];
    for (const step of steps) {
      status();
      step();
    }
    const stepwise = flags();
    rmSync(storedIn(repo).find((path) => path.endsWith('.flags')));
    expect(stepwise.map(({ kind }) => kind)).toEqual(['unrelated-change', 'between-turns', 'unrequested-tests']);
    expect(flags()).toEqual(stepwise);
  });

  it('go after 14 days, all but the tagged flags', () => {
    const { repo, turn, drift, flags } = drifted();
    turn('Add a discount to the cart', STRAY);
    const [first] = flags();
    drift('tag', first.id, 'justified');
    const longAgo = new Date(Date.now() - 15 * 86_400_000);
    for (const path of storedIn(repo)) utimesSync(path, longAgo, longAgo);
    createSession(repo, { id: 'later' }).prompt();
    expect(storedIn(repo).filter((path) => !path.endsWith('.lines'))).toHaveLength(2);
    expect(flags('--all')).toEqual([{ ...first, tag: 'justified' }]);
  });

  it('stay within their size, oldest out first', () => {
    const { repo, agent } = watched();

    for (let part = 0; part < 10; part++) {
      agent.prompt(`Question ${part}`);
      truncateSync(journalIn(repo), 8 * 2 ** 20 + 1);
      agent.stop();
    }
    const stored = storedIn(repo).map((path) => readFileSync(path, 'latin1'));
    expect(stored.reduce((sum, text) => sum + text.length, 0)).toBeLessThan(64 * 2 ** 20);
    expect(['Question 0', 'Question 8'].map((text) => stored.some((part) => part.includes(text)))).toEqual([
      false,
      true,
    ]);
  });
});

it('a patch turns the old text into the new', () => {
  const text = fc
    .array(fc.constantFrom('a', 'b', 'ab', '', '  c'), { minLength: 1, maxLength: 30, size: 'max' })
    .map((lines) => `${lines.join('\n')}\n`);
  fc.assert(
    fc.property(text, text, text, text, (head, old, now, tail) => {
      const [before, after] = [head + old + tail, head + now + tail];
      expect(before === after ? after : applyPatch(before, patchOf(hunksOf(before, after)))).toBe(after);
    }),
    { seed: 5, numRuns: 500 },
  );
});
