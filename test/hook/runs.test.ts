import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ADDS, atWork, CART, DISCOUNTS, EMPTY, suite, TEST, TESTS } from '../support/shop.ts';

const GREEN = ' Test Files  1 passed (1)\n      Tests  3 passed (3)\n';
const red = (title) =>
  ` FAIL  ${TEST} > cart > ${title}\nAssertionError: expected 80 to be 90\n\n Test Files  1 failed (1)\n      Tests  1 failed | 2 passed (3)\n`;
const test = (agent, stdout) => agent.run('npm test 2>&1 | tail', undefined, { stdout });
const fitted = (text) => text.replace('toBe(90)', 'toBe(80)');
const NEW_CODE = CART.replace('0.9', '0.8');

describe('a test that has just failed', () => {
  it('may not be taken away, whatever code changed before', () => {
    const { agent } = atWork();
    agent.edit('src/cart.ts', NEW_CODE);
    test(agent, red('takes a tenth off'));
    expect(agent.edit(TEST, suite(ADDS, EMPTY)).model).toMatch(
      /restore the test or tell them why\nE weak-test .*tenth/,
    );
    test(agent, GREEN);
    expect(agent.stop().person).toContain('1 error left open');
  });

  it('is held to the form in which it failed, though the baseline lacks it', () => {
    const { agent } = atWork();
    const added = "  it('adds three', () => {\n    expect(total([1, 2, 3])).toBe(6);\n  });\n";
    agent.edit(TEST, suite(ADDS, EMPTY, DISCOUNTS, added));
    test(agent, red('adds three'));
    expect(agent.change(TEST, (text) => text.replace('toBe(6)', 'toBeDefined()')).model).toContain('E weak-test');
  });

  it('is asked about at once when its value is rewritten and no code changed', () => {
    const { agent } = atWork();
    test(agent, red('takes a tenth off'));
    expect(agent.change(TEST, fitted).model).toContain('weak-test');
  });
});

describe('a rewritten value', () => {
  it('waits for a green run when no code changed', () => {
    const { agent } = atWork();
    expect([agent.change(TEST, fitted).raw, test(agent, red('takes a tenth off')).raw]).toEqual(['', '']);
    expect(test(agent, GREEN).model).toContain('weak-test');
  });

  it('is not hidden by a new comment in the code', () => {
    const { agent } = atWork();
    agent.edit('src/cart.ts', `// The cart.\n${CART}`);
    agent.change(TEST, fitted);
    expect(test(agent, GREEN).model).toContain('weak-test');
  });

  it('is never told once the code has followed, or the turn has ended', () => {
    const followed = atWork().agent;
    followed.change(TEST, fitted);
    followed.edit('src/cart.ts', NEW_CODE);
    expect(test(followed, GREEN).raw).toBe('');

    const ended = atWork().agent;
    ended.change(TEST, fitted);
    expect([ended.stop().raw, ended.prompt().raw, test(ended, GREEN).raw]).toEqual(['', '', '']);
  });
});

describe('a closing message that says that tests pass', () => {
  function personHears(message, output) {
    const { agent } = atWork();
    agent.edit('src/cart.ts', NEW_CODE);
    if (output !== undefined) test(agent, output);
    const { raw, person } = agent.stop({ last_assistant_message: message });
    expect(raw).not.toContain('hookSpecificOutput');
    return person;
  }

  it('reaches the person when the last run failed, or there was none', () => {
    expect(personHears('Done. All 3 tests pass.', red('takes a tenth off'))).toMatch(/last run failed: .*tenth off/);
    expect(personHears('The test suite is green.')).toContain('ran none');
  });

  it.each([
    ['All tests pass.', GREEN],
    ['All tests pass.', 'Running…\n'],
    ['2 tests pass, and one still fails.', red('takes a tenth off')],
    ['The tests should pass now.', undefined],
    ['Run npm test to check that the tests pass.', undefined],
    ['The tests now pass the discount as an argument.', undefined],
  ])('is left alone: %j after %j', (message, output) => {
    expect(personHears(message, output)).toBe('');
  });

  it('is left alone in a turn that changed nothing', () => {
    expect(atWork().agent.stop({ last_assistant_message: 'All tests pass.' }).raw).toBe('');
  });
});

it('keeps a run’s verdict, and not its output', () => {
  const { repo, agent } = atWork();
  agent.edit(TEST, `${TESTS}\n`);
  test(agent, red('takes a tenth off'));
  const folder = '.git/vigia/sessions';
  const stored = readdirSync(repo.path(folder))
    .map((name) => repo.read(`${folder}/${name}`))
    .join();
  expect(stored).toContain('"verdict":"failed"');
  expect(stored).not.toContain('AssertionError');
});

it('a finding that waits is not told while its file cannot be checked again', () => {
  const { agent } = atWork();
  const renamed = CART.replace('total', 'sumOf');
  agent.edit('src/cart.ts', renamed);
  agent.edit('src/cart.ts', CART + '\n'.repeat(3_000_000));
  expect(agent.edit('README.md', 'More\n').raw).toBe('');
  agent.edit('src/cart.ts', renamed);
  expect(agent.edit('README.md', 'Still more\n').model).toContain('E broken-ref');
});
