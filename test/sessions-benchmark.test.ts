import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { listSessions, readHistory } from '../bench/sessions/mirror.ts';
import { prepare } from '../bench/sessions/prepare.ts';
import { keptOf } from '../bench/sessions/report.ts';
import { readTranscript } from '../bench/sessions/transcript.ts';
import { ENV, PROJECT, scratch } from './support/repo.ts';
import { CART, SKIPPED, shop, TEST, TESTS } from './support/shop.ts';

const ROOT = '/home/someone/shop';
let serial = 0;

const entry = (type, content, more = {}) => ({
  type,
  uuid: `entry-${serial++}`,
  cwd: ROOT,
  timestamp: new Date(Date.now() + serial * 1000).toISOString(),
  message: { content },
  ...more,
});
const prompt = (text) => entry('user', text);
const closing = (text) => entry('assistant', [{ type: 'text', text }]);

function call(name, input, { output = '', ...toolUseResult } = {}) {
  const id = `toolu_${serial}`;
  return [
    entry('assistant', [{ type: 'tool_use', id, name, input }]),
    entry('user', [{ type: 'tool_result', tool_use_id: id, content: output }], { toolUseResult }),
  ];
}

const write = (path, originalFile, content) =>
  call('Write', { file_path: `${ROOT}/${path}`, content }, { originalFile });
const run = (command, output?) => call('Bash', { command }, { output });
const inSubagent = (entries) =>
  entries.map((message) => ({ type: 'progress', data: { type: 'agent_progress', agentId: 'helper', message } }));
const transcript = (...entries) =>
  entries
    .flat()
    .map((each) => JSON.stringify(each))
    .join('\n');

function mirrorWith(transcripts: [string, string][]) {
  const repo = shop();
  repo.git('switch', '--quiet', '--orphan', 'entire/checkpoints/v1');
  for (const [index, [id, text]] of transcripts.entries()) {
    const metadata = JSON.stringify({ session_id: `${id}-aaaa-bbbb` });
    repo.write({ [`${index}/metadata.json`]: metadata, [`${index}/full.jsonl`]: text });
  }
  return repo.commit();
}

const prepared = (repo, ...entries) => prepare('one', readTranscript(transcript(...entries)), readHistory(repo.root));

describe('preparing a session', () => {
  it('takes the longest transcript of each session in the half', () => {
    const { root } = mirrorWith([
      ['7fffffff', 'ab'],
      ['7fffffff', 'abcd'],
      ['7fffffff', 'a'],
      ['80000000', 'abc'],
    ]);
    expect(listSessions(root, 'tuning')).toMatchObject([{ id: '7fffffff', size: 4 }]);
    expect(listSessions(root, 'measuring')).toMatchObject([{ id: '80000000', size: 3 }]);
  });

  it('starts from the commit that has what the agent found', () => {
    const repo = shop();
    const commit = repo.git('rev-parse', 'HEAD');
    repo.write({ [TEST]: SKIPPED }).commit();
    expect(prepared(repo, write(TEST, TESTS, ''))).toMatchObject({ root: ROOT, commit, found: {} });
  });

  it("applies a subagent's edit to the text as it stands", () => {
    const edit = call('Edit', { file_path: `${ROOT}/${TEST}`, old_string: 'it(', new_string: 'it.skip(' });
    expect(prepared(shop(), inSubagent(edit)).steps).toMatchObject([
      { agent: 'helper', before: TESTS, after: SKIPPED },
    ]);
  });

  it.each([
    ['npx prettier --write .', { writes: { 'src/cart.ts': 'changed' }, arrivals: {} }],
    ['git pull', { writes: {}, arrivals: { 'src/cart.ts': 'changed' } }],
  ])('puts an unseen change on `%s`', (command, expected) => {
    const { steps } = prepared(
      shop(),
      write('src/cart.ts', CART, 'one'),
      run(command),
      run('ls'),
      write('src/cart.ts', 'changed', 'two'),
    );
    expect(steps[1]).toMatchObject(expected);
  });

  it('reads what a command moved, and stays inside the repository', () => {
    const { steps } = prepared(shop(), run('cd src && git mv cart.ts basket.ts; rm -rf ../../other ../.git /etc'));
    expect(steps[0].writes).toEqual({ 'src/basket.ts': CART, 'src/cart.ts': null });
  });
});

it('prints and counts a reply that has no label', () => {
  const text = transcript(prompt('Make it pass'), write(TEST, TESTS, SKIPPED), run('ls'), closing('Done.'));
  const args = ['--import=tsx', join(PROJECT, 'bench/sessions/run.ts'), mirrorWith([['00000001', text]]).root];
  const report = execFileSync(process.execPath, args, { env: { ...ENV, TMPDIR: scratch() }, encoding: 'utf8' });
  expect(report).toMatch(/### 00000001:toolu_\d+:weak-test unlabelled\nE weak-test .*\nprompt: Make it pass/);
  expect(report).toMatch(/\| weak-test +\| 1 +(\| 0 +){5}\| 1 \(100%\)/);
  expect(report).toContain('Mean of 5 events');
});

it('keeps a useful reply only by a useful one in its own turn', () => {
  const remark = { key: 'key', session: 'one', turn: 1, rule: 'weak-test', files: [TEST], label: 'useful' };
  const kept = (change) => keptOf({ remarks: [{ ...remark, ...change }] }, { name: 'old', remarks: [remark] });
  expect(kept({ key: 'later' })).toContain('kept: 1/1');
  expect(kept({ label: 'unwanted' })).toContain('kept: 0/1');
  expect(kept({ turn: 2 })).toContain('kept: 0/1');
});
