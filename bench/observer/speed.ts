// Times recording, the status line and `drift` on a long session, beside an empty Node script. See docs/observer.md.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { HookEvent, ObservedChange } from '../../src/core/event.ts';
import { DEFAULT_POLICY } from '../../src/core/policy.ts';
import { folderOf } from '../../src/observer/records/location.ts';
import { recordEvent } from '../../src/observer/records/record-event.ts';
import { findRepo } from '../../src/workspace/repo.ts';
import { present } from '../present.ts';
import { measure, run, type Subject } from '../speed/measure.ts';

type Rates = Record<number, number>;

const VIGIA = `"${process.execPath}" "${join(import.meta.dirname, '../../bin/vigia.cjs')}"`;
const [TURNS, MODULES, TURNS_PER_COMMIT] = [500, 40, 10];
const NOUNS = 'order invoice coupon parcel refund basket voucher courier ledger tariff'.split(' ');

const rounds = Number(parseArgs({ options: { rounds: { type: 'string', default: '12' } } }).values.rounds);
const folder = mkdtempSync(join(tmpdir(), 'vigia-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
process.env.XDG_STATE_HOME = join(folder, 'state');
writeFileSync(join(folder, 'empty.cjs'), '');
const empty = { command: `"${process.execPath}" empty.cjs`, cwd: folder };
// A bare environment: `drift` would refuse that of an agent, even on this scratch repository.
const env = Object.fromEntries(
  Object.keys(process.env).flatMap((name) =>
    ['PATH', 'HOME', 'XDG_STATE_HOME'].includes(name) ? [] : [[name, undefined]],
  ),
);

console.log(`Node ${process.version}\n\n| Path | × empty Node | Target | p50 ms |\n|---|--:|--:|--:|`);
for (const lines of [500, 3500]) {
  const [on, off] = [editing(lines, true), editing(lines, false)];
  const { ratio, p50 } = await measure(on, off, rounds * 4);
  const added = p50 - p50 / ratio;
  const start = await measure(empty, empty, 2);
  row(`Recording an edit to ${lines} lines: on less off`, 0.05, { ratio: added / start.p50, p50: added });
}
const { cwd, oneMoreTurn } = await longSession();
const statusline = {
  command: `${VIGIA} statusline`,
  cwd,
  input: JSON.stringify({ session_id: 'long', cwd }),
  expect: /drift/,
};
row('`statusline`, nothing new', 1.3, await measure(statusline, empty, rounds));
const drift = { command: `${VIGIA} drift`, cwd, env, expect: /unrelated-file/ };
const records = folderOf(present(findRepo(cwd)));
const forgetLooks = () => {
  for (const name of readdirSync(records)) if (name.endsWith('.flags')) rmSync(join(records, name));
};
const situations = { 'nothing new': undefined, 'first look ever': forgetLooks, 'one turn new': oneMoreTurn };
for (const [when, prepare] of Object.entries(situations)) {
  row(`\`drift\`, ${TURNS} turns, ${when}`, 10, await measure({ ...drift, prepare }, empty, rounds / 4));
}

function row(name: string, target: number, { ratio, p50 }: { ratio: number; p50: number }) {
  console.log(`| ${name} | ${ratio.toFixed(2)} | ${target} | ${p50.toFixed(1)} |`);
}

/** A module of so many lines. Each function has a rate, which `rates` can change. */
function source(noun: string, lines: number, rates: Rates = {}) {
  const functions = Array.from({ length: lines / 5 }, (_, n) => [
    `export function ${noun}Charge${n}(${noun}: Priced, region: Region): Money {`,
    `  const surcharge = lookUp(region, '${noun}-${n}') * ${rates[n] ?? 1};`,
    `  return money(${noun}.amount + surcharge, region.currency);`,
    '}\n',
  ]);
  return functions.flat().join('\n');
}

function repository(files: Record<string, string>) {
  const root = mkdtempSync(join(folder, 'repo-'));
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', ...args], {
      cwd: root,
      encoding: 'utf8',
    });
  const write = (path: string, text: string) => writeFileSync(join(root, path), text);
  const commit = () => {
    git('add', '--all');
    git('commit', '--quiet', '--message=Work');
    return git('rev-parse', 'HEAD').trim();
  };
  git('init', '--quiet', '--template=');
  for (const [path, text] of Object.entries(files)) write(path, text);
  return { root, write, commit };
}

function hook(cwd: string, session: string, fields: object): Subject {
  return { command: `${VIGIA} hook`, cwd, input: JSON.stringify({ session_id: session, cwd, ...fields }) };
}

/** A warm edit to a file that no rule covers, so that little else is in the difference. */
function editing(lines: number, observer: boolean): Subject {
  const { root, write, commit } = repository({
    'vigia.json': JSON.stringify({ version: 1, observer }),
    'order.txt': '',
  });
  commit();
  run(hook(root, 'one', { hook_event_name: 'UserPromptSubmit', prompt: 'Raise the order charge' }));
  let edits = 0;
  const edit = hook(root, 'one', {
    hook_event_name: 'PostToolUse',
    tool_name: 'Edit',
    tool_input: { file_path: 'order.txt' },
  });
  return { ...edit, prepare: () => write('order.txt', source('order', lines, { 7: ++edits })) };
}

/** Each turn edits two modules of 300 lines, one of them twice; every 25th also writes an unrelated file. */
async function longSession() {
  const modules = Array.from({ length: MODULES }, (_, n) => ({
    noun: present(NOUNS[n >> 2]),
    path: `${NOUNS[n >> 2]}-${n}.ts`,
    rates: {} as Rates,
  }));
  const spec = NOUNS.map((noun) => `## ${noun}\n\nEach ${noun} has a charge that depends on the region.\n`).join('\n');
  const { root, write, commit } = repository({
    'SPEC.md': spec,
    ...Object.fromEntries(modules.map(({ noun, path }) => [path, source(noun, 300)])),
  });
  const input = { repo: present(findRepo(root)), policy: DEFAULT_POLICY, filesWithFindings: [] };
  const tell = (event: HookEvent, changes: ObservedChange[] = []) => recordEvent({ ...input, event, changes });
  const where = { session: 'long', cwd: root };
  let head = '';
  let dirty = new Set<string>();
  const edit = async (path: string, text: string) => {
    write(path, text);
    await tell({ ...where, kind: 'shell' }, [{ path, text, by: 'agent', commit: head, wasClean: !dirty.has(path) }]);
    dirty.add(path);
  };

  let turn = 0;
  const playTurn = async () => {
    if (turn % TURNS_PER_COMMIT === 0) [head, dirty] = [commit(), new Set()];
    const pair = ((turn >> 2) * 2) % MODULES;
    const [first, second] = [present(modules[pair]), present(modules[pair + 1])];
    await tell({
      ...where,
      kind: 'prompt',
      injected: false,
      text: `Raise the ${first.noun} surcharge to ${turn + 2} for customers abroad`,
    });
    for (const [step, { noun, path, rates }] of [first, first, second].entries()) {
      rates[(turn + step * 17) % 60] = turn + 2;
      await edit(path, source(noun, 300, rates));
    }
    if (turn % 25 === 0) await edit(`weather-${turn}.ts`, 'export const forecast = (city) => fetch(city);\n');
    await tell({
      ...where,
      kind: 'stop',
      idle: true,
      reply: `I raised the ${first.noun} surcharge in both modules. `.repeat(10),
    });
    turn++;
  };
  while (turn < TURNS) await playTurn();
  const oneMoreTurn = () => {
    const { path, noun } = present(modules[0]);
    run(hook(root, 'long', { hook_event_name: 'UserPromptSubmit', prompt: `Raise the ${noun} surcharge` }));
    write(path, source(noun, 300, { 7: turn++ }));
    run(hook(root, 'long', { hook_event_name: 'Stop' }));
  };
  return { cwd: root, oneMoreTurn };
}
