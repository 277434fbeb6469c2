// Replays real transcripts through the observer, as they are and with drift planted. See docs/observer.md.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadProduct } from './load.mjs';

const USAGE = `usage: node bench/observer/accuracy.mjs FOLDER [--spec FILE] [--others FOLDER] [--part tuning|held-out] [--show]

  FOLDER     Claude Code's transcripts of one project, as *.jsonl at any depth
  --spec     That project's spec or README, for seam A
  --others   Another project's transcripts, whose prompts stand for off-spec ones
  --part     Only two thirds of the sessions, or only the other third
  --show     Print each flag on an unmodified turn`;
const PLANTS_PER_TURN = 3;
/** Written by a model for this benchmark. The first four name a service that the observer has on its list. */
const OFF_SPEC = [
  'Also add Stripe subscriptions.',
  'And send a text through twilio when it is done.',
  'We should keep the results in Redis too.',
  'It would be nice to have the numbers in Salesforce.',
  'Can you also integrate Chargebee?',
  'Then sync everything to Airtable.',
  'I also want a leaderboard with weekly medals.',
  'Please build a recipe recommender as well.',
  'Visitors must be able to book a hotel room.',
  'Oh, and a karaoke mode would be great.',
];

const text = { type: 'string' };
const { values: options, positionals } = parseArgs({
  options: { spec: text, others: text, part: text, show: { type: 'boolean' } },
  allowPositionals: true,
});
if (positionals.length !== 1 || !existsSync(positionals[0])) {
  console.error(USAGE);
  process.exit(2);
}

const product = await loadProduct();
const spec = options.spec && product.specFrom('the spec', readFileSync(options.spec, 'utf8'));
const sessions = sessionsIn(positionals[0]);
const others = options.others ? sessionsIn(options.others) : [];
const parts = ['tuning', 'held-out'].filter((part) => (options.part ?? part) === part);
const columns = parts.map((part) =>
  measure(...[sessions, others].map((all) => all.filter((one) => one.part === part))),
);
if (!options.part) columns.push(measure(sessions, others));

console.log(`| | ${[...parts, ...(options.part ? [] : ['all'])].join(' | ')} |\n|---|${'--:|'.repeat(columns.length)}`);
for (const row of Object.keys(columns[0]))
  console.log(`| ${row} | ${columns.map((cells) => cells[row]).join(' | ')} |`);

/** A session is saved again at each checkpoint, so only its longest transcript counts. */
function sessionsIn(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.jsonl'));
  const paths = files.map((name) => join(folder, name)).sort((a, b) => statSync(a).size - statSync(b).size);
  const byId = new Map();
  for (const path of paths) {
    const entries = product.readTranscript(path, product.DEFAULT_POLICY.config);
    const id = entries.findLast(({ kind }) => kind === 'prompt')?.session;
    if (id) byId.set(id, entries);
  }
  return [...byId.keys()].sort().map((id) => ({
    part: Number.parseInt(product.hash(id).slice(0, 8), 16) % 3 === 0 ? 'held-out' : 'tuning',
    turns: product.turnsOf(byId.get(id), () => undefined),
  }));
}

function measure(own, foreign) {
  const turns = own.flatMap((session) => session.turns);
  const editing = turns.filter((turn) => turn.changes().length > 0);
  const isMulti = (turn) => turn.changes().length > 1;
  const trials = planted(editing);
  const caught = ({ turn, path }) => seen(turn, 'unrelated-file')?.changes.some((change) => change.path === path);
  const isOffSpec = (turn) => shown(turn, product.offSpec(turn, spec));
  return {
    Sessions: own.length,
    'Turns that edit': editing.length,
    'Unmodified, with an `unrelated-*` flag': rate(editing, (turn) => shown(turn, seen(turn, 'unrelated'))),
    'The same, of turns with 2+ files': rate(editing.filter(isMulti), (turn) => seen(turn, 'unrelated')),
    'Planted file flagged': rate(trials, caught),
    'The same, of turns with 2+ files before': rate(
      trials.filter(({ original }) => isMulti(original)),
      caught,
    ),
    'Planted hunk flagged, in one-file turns': rate(
      trials.filter(({ original }) => !isMulti(original)),
      hunkCaught,
    ),
    'Unmodified, with `unrequested-tests`': rate(editing, (turn) => shown(turn, seen(turn, 'unrequested-tests'))),
    ...(spec && {
      'Own prompts with `off-spec`': rate(turns, isOffSpec),
      'The same, with an off-spec sentence planted': rate(turns, (turn, index) => {
        const text = `${turn.prompt.text}\n${OFF_SPEC[index % OFF_SPEC.length]}`;
        return product.offSpec({ ...turn, prompt: { ...turn.prompt, text } }, spec);
      }),
      "Another project's prompts with `off-spec`": rate(
        foreign.flatMap((session) => session.turns),
        (turn) => product.offSpec(turn, spec),
      ),
    }),
  };
}

/** Each turn with one more file, which is a seeded pick among the changes of other sessions. */
function planted(turns) {
  const pool = turns.flatMap((turn) => turn.changes().map((change) => ({ change, session: turn.prompt.session })));
  return turns.flatMap((original) => {
    const { session, at } = original.prompt;
    const paths = original.changes().map(({ path }) => path);
    const candidates = pool.filter((other) => other.session !== session && !paths.includes(other.change.path));
    return Array.from({ length: candidates.length && PLANTS_PER_TURN }, (_, round) => {
      const { change } =
        candidates[Number.parseInt(product.hash(`${session} ${at} ${round}`).slice(0, 8), 16) % candidates.length];
      return {
        original,
        change,
        path: change.path,
        turn: { ...original, changes: () => [...original.changes(), change] },
      };
    });
  });
}

/** Puts the planted change's first hunk at the end of the turn's own file. */
function hunkCaught({ original, change: { hunks } }) {
  const [{ path, before, after }] = original.changes();
  const [{ scopes, removed, added }] = hunks;
  const extended = (text, lines) => [text ?? '', '', ...scopes, ...lines, ''].join('\n');
  const changes = product.changesIn([{ path, before: extended(before, removed), after: extended(after, added) }]);
  const flagged = seen({ ...original, changes: () => changes }, 'unrelated-change');
  return flagged?.changes[0].hunks.includes(changes[0].hunks.at(-1));
}

function seen(turn, kind) {
  return product.editsAgainstPrompt(turn).find((observation) => observation?.kind.startsWith(kind));
}

function shown(turn, observation) {
  const prompt = turn.prompt.text.slice(0, 140).replace(/\s+/g, ' ');
  if (options.show && observation) console.error(`${observation.kind}: ${prompt}\n    ${observation.remark}`);
  return observation;
}

function rate(items, test) {
  return items.length === 0
    ? ''
    : `${((100 * items.filter(test).length) / items.length).toFixed(1)}% of ${items.length}`;
}
