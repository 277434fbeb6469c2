// Times recording, the status line and `drift` on a long session, beside an empty Node script. See docs/observer.md.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { measure, run } from '../speed/measure.mjs';
import { loadProduct } from './load.mjs';

const VIGIA = `"${process.execPath}" "${join(import.meta.dirname, '../../bin/vigia.cjs')}"`;
const [TURNS, MODULES, TURNS_PER_COMMIT] = [500, 40, 10];
const NOUNS = 'order invoice coupon parcel refund basket voucher courier ledger tariff'.split(' ');

const rounds = Number(parseArgs({ options: { rounds: { type: 'string', default: '12' } } }).values.rounds);
const folder = mkdtempSync(join(tmpdir(), 'vigia-bench-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
writeFileSync(join(folder, 'empty.cjs'), '');
const empty = { command: `"${process.execPath}" empty.cjs`, cwd: folder };
// A bare environment: `drift` would refuse that of an agent, even on this scratch repository.
const env = Object.fromEntries(
  Object.keys(process.env).flatMap((name) => (['PATH', 'HOME'].includes(name) ? [] : [[name, undefined]])),
);

console.log(`Node ${process.version}\n\n| Path | × empty Node | Target | p50 ms |\n|---|--:|--:|--:|`);
for (const lines of [500, 3500]) {
  const [on, off] = [true, false].map((observer) => editing(lines, observer));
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
  expect: () => /drift/,
};
row('`statusline`, nothing new', 1.3, await measure(statusline, empty, rounds));
const drift = { command: `${VIGIA} drift`, cwd, env, expect: () => /unrelated-file/ };
const records = join(cwd, '.git/vigia/observer');
const forgetLooks = () => {
  for (const name of readdirSync(records)) if (name.endsWith('.flags')) rmSync(join(records, name));
};
for (const [when, prepare] of [['nothing new'], ['first look ever', forgetLooks], ['one turn new', oneMoreTurn]]) {
  row(`\`drift\`, ${TURNS} turns, ${when}`, 10, await measure({ ...drift, prepare }, empty, rounds / 4));
}

function row(name, target, { ratio, p50 }) {
  console.log(`| ${name} | ${ratio.toFixed(2)} | ${target} | ${p50.toFixed(1)} |`);
}

/** A module of so many lines. Each function has a rate, which `rates` can change. */
function source(noun, lines, rates = {}) {
  const functions = Array.from({ length: lines / 5 }, (_, n) => [
    `export function ${noun}Charge${n}(${noun}: Priced, region: Region): Money {`,
    `  const surcharge = lookUp(region, '${noun}-${n}') * ${rates[n] ?? 1};`,
    `  return money(${noun}.amount + surcharge, region.currency);`,
    '}\n',
  ]);
  return functions.flat().join('\n');
}

function repository(files) {
  const root = mkdtempSync(join(folder, 'repo-'));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=CheckContext', '-c', 'user.email=bench@example.com', ...args], {
      cwd: root,
      encoding: 'utf8',
    });
  const write = (path, text) => writeFileSync(join(root, path), text);
  const commit = () => {
    git('add', '--all');
    git('commit', '--quiet', '--message=Work');
    return git('rev-parse', 'HEAD').trim();
  };
  git('init', '--quiet', '--template=');
  for (const [path, text] of Object.entries(files)) write(path, text);
  return { root, write, commit };
}

/** A warm edit to a file that no rule covers, so that little else is in the difference. */
function editing(lines, observer) {
  const { root, write, commit } = repository({
    'vigia.json': JSON.stringify({ version: 1, observer }),
    'order.txt': '',
  });
  commit();
  const hook = (fields) => ({
    command: `${VIGIA} hook`,
    cwd: root,
    input: JSON.stringify({ session_id: 'one', cwd: root, ...fields }),
  });
  run(hook({ hook_event_name: 'UserPromptSubmit', prompt: 'Raise the order charge' }));
  let edits = 0;
  const edit = hook({ hook_event_name: 'PostToolUse', tool_name: 'Edit', tool_input: { file_path: 'order.txt' } });
  return { ...edit, prepare: () => write('order.txt', source('order', lines, { 7: ++edits })) };
}

/** Each turn edits two modules of 300 lines, one of them twice; every 25th also writes an unrelated file. */
async function longSession() {
  const { recordEvent, findRepo, DEFAULT_POLICY } = await loadProduct();
  const modules = Array.from({ length: MODULES }, (_, n) => ({
    noun: NOUNS[n >> 2],
    path: `${NOUNS[n >> 2]}-${n}.ts`,
    rates: {},
  }));
  const spec = NOUNS.map((noun) => `## ${noun}\n\nEach ${noun} has a charge that depends on the region.\n`).join('\n');
  const { root, write, commit } = repository({
    'SPEC.md': spec,
    ...Object.fromEntries(modules.map(({ noun, path }) => [path, source(noun, 300)])),
  });
  const scene = { repo: findRepo(root), policy: DEFAULT_POLICY, filesWithFindings: [] };
  const tell = (event, sightings = []) =>
    recordEvent({ ...scene, event: { session: 'long', cwd: root, ...event }, sightings });
  let [head, dirty] = [];
  const edit = (path, text) => {
    write(path, text);
    tell({ kind: 'shell' }, [{ path, text, by: 'agent', commit: head, wasClean: !dirty.has(path) }]);
    dirty.add(path);
  };

  let turn = 0;
  const oneMoreTurn = () => {
    if (turn % TURNS_PER_COMMIT === 0) [head, dirty] = [commit(), new Set()];
    const [first, second] = modules.slice(((turn >> 2) * 2) % MODULES);
    tell({ kind: 'prompt', text: `Raise the ${first.noun} surcharge to ${turn + 2} for customers abroad` });
    for (const [step, { noun, path, rates }] of [first, first, second].entries()) {
      rates[(turn + step * 17) % 60] = turn + 2;
      edit(path, source(noun, 300, rates));
    }
    if (turn % 25 === 0) edit(`weather-${turn}.ts`, 'export const forecast = (city) => fetch(city);\n');
    tell({ kind: 'stop', idle: true, reply: `I raised the ${first.noun} surcharge in both modules. `.repeat(10) });
    turn++;
  };
  while (turn < TURNS) oneMoreTurn();
  return { cwd: root, oneMoreTurn };
}
