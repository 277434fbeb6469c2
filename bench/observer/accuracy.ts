// Replays real transcripts through the observer, as they are and with drift planted. See docs/observer.md.
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_POLICY } from '../../src/core/policy.ts';
import { hash } from '../../src/core/text.ts';
import { specFrom } from '../../src/observer/compare/asked/spec.ts';
import { diffsOf, type FileDiff } from '../../src/observer/compare/changed/file-diff.ts';
import type { Entry } from '../../src/observer/compare/entry.ts';
import { editsAgainstPrompt } from '../../src/observer/compare/find-flags.ts';
import type { Observation } from '../../src/observer/compare/flag.ts';
import { offSpec } from '../../src/observer/compare/rules/off-spec.ts';
import { type Turn, turnsOf } from '../../src/observer/compare/turns.ts';
import { readTranscript } from '../../src/observer/records/backfill.ts';
import { present } from '../present.ts';

interface Session {
  part: string;
  turns: Turn[];
}

/** A turn as it was, and with a change from another session added. */
interface Trial {
  original: Turn;
  change: FileDiff;
  path: string;
  turn: Turn;
}

const USAGE = `usage: npx tsx bench/observer/accuracy.ts FOLDER [--spec FILE] [--others FOLDER] [--part tuning|held-out] [--show]

  FOLDER     Claude Code's transcripts of one project, as *.jsonl at any depth
  --spec     That project's spec or README, for off-spec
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

const text = { type: 'string' } as const;
const { values: options, positionals } = parseArgs({
  options: { spec: text, others: text, part: text, show: { type: 'boolean' } },
  allowPositionals: true,
});
const [transcripts] = positionals;
if (!transcripts || positionals.length > 1 || !existsSync(transcripts)) {
  console.error(USAGE);
  process.exit(2);
}

const spec = options.spec && specFrom('the spec', readFileSync(options.spec, 'utf8'));
const sessions = sessionsIn(transcripts);
const others = options.others ? sessionsIn(options.others) : [];
const parts = ['tuning', 'held-out'].filter((part) => (options.part ?? part) === part);
const inPart = (all: Session[], part: string) => all.filter((one) => one.part === part);
const columns = parts.map((part) => measure(inPart(sessions, part), inPart(others, part)));
if (!options.part) columns.push(measure(sessions, others));

console.log(`| | ${[...parts, ...(options.part ? [] : ['all'])].join(' | ')} |\n|---|${'--:|'.repeat(columns.length)}`);
for (const row of Object.keys(columns[0] ?? {}))
  console.log(`| ${row} | ${columns.map((cells) => cells[row]).join(' | ')} |`);

/** A session is saved again at each checkpoint, so only its longest transcript counts. */
function sessionsIn(folder: string): Session[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.jsonl'));
  const paths = files.map((name) => join(folder, name)).sort((a, b) => statSync(a).size - statSync(b).size);
  const byId = new Map<string, Entry[]>();
  for (const path of paths) {
    const entries = readTranscript(path, DEFAULT_POLICY.config);
    const id = entries.findLast((entry) => entry.kind === 'prompt')?.session;
    if (id) byId.set(id, entries);
  }
  return [...byId.keys()].sort().map((id) => ({
    part: Number.parseInt(hash(id).slice(0, 8), 16) % 3 === 0 ? 'held-out' : 'tuning',
    turns: turnsOf(present(byId.get(id)), () => undefined),
  }));
}

function measure(own: Session[], foreign: Session[]): Record<string, string | number> {
  const turns = own.flatMap((session) => session.turns);
  const editing = turns.filter((turn) => turn.changes().length > 0);
  const isMulti = (turn: Turn) => turn.changes().length > 1;
  const trials = planted(editing);
  const caught = ({ turn, path }: Trial) =>
    seen(turn, 'unrelated-file')?.changes.some((change) => change.path === path);
  const isOffSpec = (turn: Turn) => spec && shown(turn, offSpec(turn, spec));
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
        return offSpec({ ...turn, prompt: { ...turn.prompt, text } }, spec);
      }),
      "Another project's prompts with `off-spec`": rate(
        foreign.flatMap((session) => session.turns),
        (turn) => offSpec(turn, spec),
      ),
    }),
  };
}

/** Each turn with one more file, which is a seeded pick among the changes of other sessions. */
function planted(turns: Turn[]): Trial[] {
  const pool = turns.flatMap((turn) => turn.changes().map((change) => ({ change, session: turn.prompt.session })));
  return turns.flatMap((original) => {
    const { session, at } = original.prompt;
    const paths = original.changes().map(({ path }) => path);
    const candidates = pool.filter((other) => other.session !== session && !paths.includes(other.change.path));
    return Array.from({ length: candidates.length && PLANTS_PER_TURN }, (_, round) => {
      const { change } = present(
        candidates[Number.parseInt(hash(`${session} ${at} ${round}`).slice(0, 8), 16) % candidates.length],
      );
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
function hunkCaught({ original, change: { hunks } }: Trial) {
  const { path, before, after } = present(original.changes()[0]);
  const { scopes, removed, added } = present(hunks[0]);
  const extended = (text: string | null, lines: readonly string[]) =>
    [text ?? '', '', ...scopes, ...lines, ''].join('\n');
  const changes = diffsOf([{ path, before: extended(before, removed), after: extended(after, added) }]);
  const flagged = seen({ ...original, changes: () => changes }, 'unrelated-change');
  return flagged?.changes[0]?.hunks.includes(present(changes[0]?.hunks.at(-1)));
}

function seen(turn: Turn, kind: string) {
  return editsAgainstPrompt(turn).find((observation) => observation?.kind.startsWith(kind));
}

function shown(turn: Turn, observation: Observation | undefined) {
  const prompt = turn.prompt.text.slice(0, 140).replace(/\s+/g, ' ');
  if (options.show && observation) console.error(`${observation.kind}: ${prompt}\n    ${observation.remark}`);
  return observation;
}

function rate<T>(items: T[], test: (item: T, index: number) => unknown): string {
  return items.length === 0
    ? ''
    : `${((100 * items.filter(test).length) / items.length).toFixed(1)}% of ${items.length}`;
}
