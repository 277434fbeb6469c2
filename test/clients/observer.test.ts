import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { watched } from '../observer/support.ts';
import { call, converse, describeWith, stage } from '../rig/index.ts';
import { ENV, scratch, VIGIA } from '../support/repo.ts';

const PROMPT = 'Decrease the card margin';
/** The client has a home of its own, and must keep its records where the test looks for them. */
const env = { XDG_STATE_HOME: join(ENV.HOME, '.local/state') };
const PATIENTLY = { timeout: 40_000, interval: 250 };

function stray(repo) {
  const file_path = repo.path('src/shop.css');
  const edit = (old_string, new_string) => call('Edit', { file_path, old_string, new_string });
  return [
    call('Read', { file_path }),
    edit('.card {\n  margin: 24px', '.card {\n  margin: 8px'),
    edit('#f5f5f5', '#fec'),
  ];
}

describeWith('claude', 'Claude Code with the observer', () => {
  test('shows the mark in its status line, and no request to the model holds a word of it', async () => {
    const { repo, flags, drift } = watched();
    repo.vigia(['init']);
    const turns = [...stray(repo), { text: 'The margin is smaller.' }, { text: 'You are welcome.' }];
    const { command, requests } = stage('claude', {
      cwd: repo.root,
      args: ['--permission-mode', 'acceptEdits', PROMPT],
      turns,
      env,
    });
    const socket = join(scratch(), 'tmux');
    const tmux = (...words) =>
      execFileSync('tmux', ['-u', '-S', socket, '-f', '/dev/null', ...words], { env: ENV, encoding: 'utf8' });
    const screen = () => tmux('capture-pane', '-p');
    tmux('new-session', '-d', '-x', '80', '-y', '40', ...command);
    onTestFinished(() => void tmux('kill-server'));

    await expect.poll(screen, PATIENTLY).toMatch(/The margin is smaller.*◌ drift/s);

    tmux('send-keys', 'thanks');
    await expect.poll(screen, PATIENTLY).toContain('thanks');
    tmux('send-keys', 'Enter');
    await expect.poll(screen, PATIENTLY).toContain('You are welcome.');
    const [{ id }] = flags();
    expect(requests().join()).not.toMatch(new RegExp(`◌|unrelated-change|You asked “|vigia drift|${id}`));

    drift('tag', id, 'justified');
    await expect.poll(screen, PATIENTLY).not.toContain('◌');
  });

  test('cannot read the flags through its shell', () => {
    const { repo, seen } = watched();
    repo.vigia(['init']);
    const turns = [...stray(repo), call('Bash', { command: 'vigia drift' })];
    const last = converse('claude', { cwd: repo.root, prompt: PROMPT, turns, env }).requests('main').at(-1);
    expect(seen()).toEqual(['unrelated-change src/shop.css']);
    expect(last).toContain("does not run in an agent's shell");
    expect(last).not.toContain('unrelated-change');
  });
});

const DRIFT = `"${process.execPath}" "${VIGIA}" drift`;
const SHELL_CALLS = {
  codex: call('exec', `text(await tools.exec_command(${JSON.stringify({ cmd: DRIFT })}))`),
  gemini: call('run_shell_command', { command: DRIFT }),
};

for (const [client, turn] of Object.entries(SHELL_CALLS)) {
  describeWith(client, `the shell of ${client}`, () => {
    test('is refused by drift', () => {
      const { requests } = converse(client, { cwd: watched().repo.root, turns: [turn] });
      expect(requests('main').at(-1)).toContain('use a terminal of your own');
    });
  });
}
