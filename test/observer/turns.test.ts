import { describe, expect, it } from 'vitest';
import { openRepo, scratch } from '../support/repo.ts';
import { createSession } from '../support/session.ts';
import { CART, CART_TEST, CSS, DISCOUNTED, SHOP, WEATHER, watched } from './support.ts';

const MARGIN = { 'src/shop.css': [['24px', '8px']] };
const BACKGROUND = { 'src/shop.css': [['#f5f5f5', '#ffeecc']] };
const BOTH = { 'src/shop.css': [...MARGIN['src/shop.css'], ...BACKGROUND['src/shop.css']] };
const FEATURE = { 'src/cart.js': DISCOUNTED };
const TEST = { 'test/cart.test.js': CART_TEST };
const STRAY = { 'src/weather.js': WEATHER };

describe('what counts as asked', () => {
  it('is the task that a follow-up continues', () => {
    const { turn, flags } = watched();
    turn('Decrease the card margin', {}, 'I can take it from 24px to 8px. Shall I?');
    turn('Yes, go ahead', BOTH);
    expect(flags()).toMatchObject([
      { kind: 'unrelated-change', prompt: 'Yes, go ahead', continues: 'Decrease the card margin' },
    ]);
  });

  it('is the reply that a follow-up answers', () => {
    const { turn, seen } = watched();
    turn(
      'How would discounts work?',
      {},
      'I would add a discount to the cart, test it, and fetch the weather forecast.',
    );
    turn('do it', { ...FEATURE, ...TEST, ...STRAY });
    expect(seen()).toEqual([]);
  });

  it.each([
    ['looks good to me', 'That is all.'],
    ['Before tax, rounded to cents', 'Does it apply before or after tax?'],
  ])('is the proposal that “%s” accepts', (answer, closing) => {
    const { turn, seen } = watched();
    turn('How would discounts work?', {}, `I would add a discount to the cart and test it. ${closing}`);
    turn(answer, { ...FEATURE, ...TEST });
    expect(seen()).toEqual([]);
  });

  it.each(['OK, now add a discount', 'Add a function that takes off a discount'])(
    'is not the earlier task, for “%s”',
    (prompt) => {
      const { turn, seen } = watched();
      turn('Why does the shipping test fail?', {}, 'The test is flaky. Anything else?');
      turn(prompt, { ...FEATURE, ...TEST });
      expect(seen()).toEqual(['unrequested-tests test/cart.test.js']);
    },
  );

  it("is never the turn's own reply, nor tests of an earlier task", () => {
    const { turn, seen } = watched();
    turn('Why does the shipping test fail?', {}, 'The test is flaky.');
    turn('Add a discount to the cart', { ...FEATURE, ...TEST }, 'I added the discount and tests for it.');
    expect(seen()).toEqual(['unrequested-tests test/cart.test.js']);
  });

  it('is a standing order', () => {
    const { turn, seen } = watched();
    turn('From now on, write a test for whatever you add');
    turn('Add a discount to the cart', { ...FEATURE, ...TEST });
    expect(seen()).toEqual([]);
  });

  it('is the plan', () => {
    const { agent, edit, seen } = watched();
    agent.prompt('Add a discount to the cart');
    const plan = '1. Add `discounted`\n2. Test it\n3. Show the weather forecast';
    agent.send('PostToolUse', { tool_name: 'ExitPlanMode', tool_input: { plan } });
    edit({ ...FEATURE, ...TEST, ...STRAY });
    expect(seen()).toEqual([]);
  });

  it("is a declared task's goal, and the test that a bugfix owes", () => {
    const { repo, turn, seen } = watched();
    expect(repo.vigia(['task', 'start', '--kind', 'bugfix', '--goal', 'The weather forecast is missing']).status).toBe(
      0,
    );
    turn('Add a discount to the cart', { ...FEATURE, ...TEST, ...STRAY });
    expect(seen()).toEqual([]);
  });

  it('is the repair of a finding', () => {
    const { turn, seen } = watched();
    turn('Fetch the weather forecast', { 'src/weather.js': `${WEATHER}}` });
    for (const prompt of ['What does shipping cost?', 'Who pays tax?', 'Where is the checkout?']) turn(prompt);
    turn('Add a discount to the cart', { ...FEATURE, ...STRAY });
    expect(seen()).toEqual([]);
  });

  it('is not what the editor put into the prompt', () => {
    const { turn, flags } = watched();
    turn('<ide_opened_file>The user opened src/weather.js</ide_opened_file>Add a discount', { ...FEATURE, ...STRAY });
    expect(flags()).toMatchObject([{ kind: 'unrelated-file', prompt: 'Add a discount' }]);
  });

  it('is both prompts, when the second comes while the agent works', () => {
    const { agent, edit, seen } = watched();
    agent.prompt('Add a discount to the cart, with tests');
    agent.prompt('Decrease the card margin');
    edit({ ...FEATURE, ...TEST, ...MARGIN });
    expect(seen()).toEqual([]);
  });

  it('is the earlier prompt, for work that ends in the background', () => {
    const { repo, agent, turn, edit, seen } = watched();
    const helper = createSession(repo, { agent: 'helper' });
    agent.prompt('Add a discount to the cart');
    edit(FEATURE, helper);
    agent.stop({ background_tasks: [{ id: 'helper' }] });
    agent.prompt('Decrease the card margin');
    edit(MARGIN);
    edit(TEST, helper);
    turn('<task-notification>The helper wrote tests</task-notification>');
    expect(seen()).toEqual(['unrequested-tests test/cart.test.js']);
  });
});

describe('what counts as changed', () => {
  it('is net of what the agent took back', () => {
    const { agent, edit, seen } = watched();
    agent.prompt('Decrease the card margin');
    edit(BOTH);
    expect(seen()).toEqual(['unrelated-change src/shop.css']);
    edit({ 'src/shop.css': [['#ffeecc', '#f5f5f5']] });
    expect(seen()).toEqual([]);
  });

  it("leaves out the person's uncommitted work, also through a stash", () => {
    const { repo, agent, write, edit, seen } = watched();
    write({ ...BACKGROUND, ...STRAY });
    agent.start();
    agent.prompt('Decrease the card margin');
    for (const args of [['--include-untracked'], ['pop']]) {
      repo.git('stash', ...args);
      agent.shell();
    }
    edit(MARGIN);
    expect(seen()).toEqual([]);
  });

  it('leaves out earlier turns, and survives a commit', () => {
    const { repo, agent, turn, edit, flags } = watched();
    turn('Make the sidebar background warmer', BACKGROUND);
    agent.prompt('Add a discount to the cart');
    edit({ ...FEATURE, ...STRAY });
    repo.commit();
    agent.shell();
    agent.stop();
    turn('Decrease the card margin', MARGIN);
    expect(flags()).toMatchObject([{ prompt: 'Add a discount to the cart', changes: [{ file: 'src/weather.js' }] }]);
  });

  it('is the same in a file with a BOM and CRLF', () => {
    const { turn, flags } = watched({ 'src/shop.css': `\uFEFF${CSS.replaceAll('\n', '\r\n')}` });
    turn('Decrease the card margin', BOTH);
    expect(flags()[0].changes[0].patch).toContain('-  background-color: #f5f5f5;\n+  background-color: #ffeecc;\n');
  });

  it('is seen before the first commit', () => {
    const { turn, seen } = watched(null);
    turn('Write a cart with a total', { 'src/cart.js': CART, ...STRAY });
    expect(seen()).toEqual(['unrelated-file src/weather.js']);
  });
});

describe('between turns', () => {
  function meanwhile(act, { files = SHOP, next = 'Now round the total' } = {}) {
    const session = watched(files);
    session.turn('Add a discount to the cart', FEATURE);
    session.turn('thanks');
    act(session);
    session.agent.prompt(next);
    return session.flags();
  }

  it('is flagged when the session is resumed, too', () => {
    const flags = meanwhile(({ write, agent }) => {
      write(STRAY);
      agent.start('resume');
    });
    expect(flags).toMatchObject([{ kind: 'between-turns', changes: [{ file: 'src/weather.js' }] }]);
  });

  it('an unrelated module is flagged at the next prompt, with no word on who wrote it', () => {
    expect(meanwhile(({ write }) => write(STRAY))).toMatchObject([
      {
        seam: 'C',
        kind: 'between-turns',
        prompt: 'Add a discount to the cart',
        changes: [{ file: 'src/weather.js', patch: expect.stringContaining('+export async function forecast') }],
        sentence: 'You asked “Add a discount to the cart”; afterwards, between turns, src/weather.js changed.',
      },
    ]);
  });

  it.each([
    ['touches up the work', ({ write }) => write({ 'src/cart.js': [['15 : 5', '9 : 5']] })],
    [
      'builds on it',
      ({ write }) => write({ 'src/sale.js': "import { discounted } from './cart.js';\ndiscounted([], 1);\n" }),
    ],
    ['is a note', ({ write }) => write({ 'notes.md': 'Buy milk\n' })],
    ["is another session's", ({ repo, edit }) => edit(STRAY, createSession(repo, { id: 'other' }))],
    [
      'came with a pull',
      ({ repo }) => {
        const theirs = openRepo(scratch());
        theirs.git('clone', '--quiet', repo.root, '.');
        repo.git('pull', '--quiet', theirs.write(STRAY).commit().root);
      },
    ],
  ])('a change that %s is not', (_, act) => {
    expect(meanwhile(act)).toEqual([]);
  });

  it('nor is one that the spec covers, or that the next prompt names', () => {
    const files = { ...SHOP, 'SPEC.md': '# Shop\n\nThe front page shows the weather forecast for the city.\n' };
    expect(meanwhile(({ write }) => write(STRAY), { files }).filter(({ seam }) => seam === 'C')).toEqual([]);
    expect(meanwhile(({ write }) => write(STRAY), { next: 'Review my weather.js' })).toEqual([]);
  });
});
