// Replays real agent sessions through the built hook, and counts its replies by their labels. See README.md.
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { installBuild } from './build.ts';
import { cached, hashOfFiles } from './cache.ts';
import { inContext, shortened } from './context.ts';
import { readLabels, remarksOf } from './labels.ts';
import { sessionsOf } from './load.ts';
import type { Session } from './prepare.ts';
import { tellingSteps } from './quick.ts';
import { type Replay, replay } from './replay.ts';
import { figuresOf, keptOf, type Run } from './report.ts';

const USAGE = `usage: npm run sessions -- MIRROR… [OPTION…]

  --half tuning|measuring   Sessions whose UUID starts with 0-7 (the default), or the others
  --session ID              Only sessions whose id starts so; may be repeated
  --sample N                Only the first N sessions
  --labelled LABEL|RULE     Only sessions that have such a label; may be repeated
  --build FOLDER            The built checkout of Vigía to measure (this one)
  --compare FOLDER          Another one to measure, whose useful replies should be kept
  --show WHAT               Print the replies with this label or rule (unlabelled), or: all, person, none; may be repeated
  --quick                   Leave out turns that change nothing, and commands that neither write nor test
  --keep                    Replay afresh, and leave the scratch repositories in place`;

const { values: options, positionals: mirrors } = parseArgs({
  allowPositionals: true,
  options: {
    half: { type: 'string', default: 'tuning' },
    session: { type: 'string', multiple: true, default: [''] },
    sample: { type: 'string', default: 'Infinity' },
    labelled: { type: 'string', multiple: true },
    build: { type: 'string', default: join(import.meta.dirname, '../..') },
    compare: { type: 'string' },
    show: { type: 'string', multiple: true, default: ['unlabelled'] },
    quick: { type: 'boolean' },
    keep: { type: 'boolean' },
  },
});
const { half } = options;
if (mirrors.length === 0 || (half !== 'tuning' && half !== 'measuring') || !(Number(options.sample) > 0)) {
  console.error(USAGE);
  process.exit(2);
}

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'vigia-replay-')));
if (!options.keep) process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const method = hashOfFiles([join(import.meta.dirname, 'replay.ts')]);
const quickMethod = hashOfFiles([join(import.meta.dirname, 'quick.ts')]);
const labels = readLabels();
const chosen = sessionsOf(
  mirrors.map((mirror) => resolve(mirror)),
  half,
)
  .filter(({ id }) => options.session.some((start) => id.startsWith(start)) && isLabelled(id))
  .slice(0, Number(options.sample));

const measured = subjectOf(options.build);
const compared = options.compare ? subjectOf(options.compare) : undefined;
const totals = { sessions: 0, edits: 0, editsLeftOut: 0 };
for (const { key, load } of chosen) {
  const session = load();
  // Another client's transcript gives no steps.
  if (session.steps.length === 0) continue;
  totals.sessions++;
  totals.edits += session.steps.filter(({ kind }) => kind === 'edit').length;
  totals.editsLeftOut += session.editsLeftOut;
  show(session, measured.play(session, key));
  compared?.play(session, key);
}

console.log(
  `${totals.sessions} sessions of the ${half} half, ${totals.edits} edits (${totals.editsLeftOut} left out)\n`,
);
console.log(figuresOf(measured.run, totals.edits));
if (compared) console.log(`${figuresOf(compared.run, totals.edits)}\n${keptOf(measured.run, compared.run)}`);

function isLabelled(id: string): boolean {
  const own = [...labels].filter(([key]) => key.startsWith(id));
  return options.labelled?.some((word) => own.some(([key, { label }]) => label === word || key.endsWith(word))) ?? true;
}

function subjectOf(checkout: string) {
  const build = installBuild(resolve(checkout), scratch);
  const run: Run = { name: basename(resolve(checkout)), remarks: [], eventMs: [], emptyStartMs: [], timeouts: 0 };

  function afresh(session: Session): Replay & { timeouts: number } {
    const home = mkdtempSync(join(scratch, `${session.id}-`));
    const steps = options.quick ? tellingSteps(session.steps) : session.steps;
    const result = replay({ ...session, steps }, build, home);
    const indexes = steps.map((step) => session.steps.indexOf(step));
    for (const reply of result.replies) reply.step = indexes[reply.step] ?? 0;
    const timeouts = timeoutsIn(join(home, 'repo/.vigia/log'));
    if (options.keep) console.log(`Kept, with HOME=${home} XDG_STATE_HOME=${home}/state: ${home}/repo`);
    else rmSync(home, { recursive: true });
    return { ...result, timeouts };
  }

  function play(session: Session, key: string): Replay {
    const result = options.keep
      ? afresh(session)
      : cached(`${key}-${method}-${build.hash}${options.quick ? `-${quickMethod}` : ''}`, () => afresh(session));
    run.remarks.push(...remarksOf(session, result, labels));
    run.timeouts += result.timeouts;
    run.eventMs.push(...result.eventMs);
    run.emptyStartMs.push(...result.emptyStartMs);
    return result;
  }

  return { run, play };
}

/** A check that runs out of time says nothing, which would pass for a gain. */
function timeoutsIn(log: string): number {
  return existsSync(log) ? (readFileSync(log, 'utf8').match(/"timeouts"/g)?.length ?? 0) : 0;
}

function show(session: Session, result: Replay) {
  for (const remark of remarksOf(session, result, labels)) {
    const isWanted = ['all', remark.label, remark.rule].some((word) => options.show.includes(word));
    if (isWanted) console.log(inContext(remark, session));
  }
  if (!options.show.includes('person')) return;
  for (const { step, person } of result.replies.filter((reply) => reply.person && reply.step > 0)) {
    console.log(`### ${session.id} step ${step}, to the person\n${person}`);
    console.log(`agent: ${shortened(session.steps[step]?.said ?? '', 400)}\n`);
  }
}
