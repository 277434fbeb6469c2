import { applyContract, type ContractResult } from '../../contract/watch.ts';
import { messageOf } from '../../core/errors.ts';
import type { ObservedChange } from '../../core/event.ts';
import type { OpenFinding } from '../../protocol/delta.ts';
import { fingerprintsOf } from '../../protocol/fingerprint.ts';
import { type Authorship, authorshipOf, isBetweenTurns, withTurnAfter } from '../../session/attribution/authorship.ts';
import { dueFiles, markDue } from '../../session/changes/due.ts';
import type { FileEvent } from '../../session/changes/survey.ts';
import { recordsOf } from '../../session/log.ts';
import type { Verdict } from '../../session/ports.ts';
import { conclude, type State, type Transition } from '../../session/reply/conclude.ts';
import { needsAnotherLook } from '../../session/reply/held.ts';
import { afterTrouble, isPaused, type Trouble } from '../../session/reply/trouble.ts';
import { afterRun, withJustFailed } from '../../session/runs/after-run.ts';
import { byPath } from '../../session/state.ts';
import { GitTooSlow } from '../../workspace/git.ts';
import { catchUp, contractMemory } from './catch-up.ts';
import { findChanges } from './find-changes.ts';
import { fileKinds, type Place, quietUntil } from './place.ts';
import { readCommand } from './read-command.ts';

export interface Response extends Transition {
  place: Place;
  earlier: State;
  changes: ObservedChange[];
  verdicts: ReadonlyMap<string, Verdict>;
  /** An event that could not be handled has an `error` instead. */
  contract?: ContractResult;
  error?: string;
}

const UNWRITABLE =
  'the git directory cannot be written, so only edits are checked; free some space or mend its permissions';

export async function respond(place: Place, state: State): Promise<Response> {
  const { event } = place;
  const { session } = state;
  const now = Date.now();
  const authorship = authorshipOf(session, {
    event,
    startedAt: now - process.uptime() * 1000,
    quietUntil: () => quietUntil(place, session),
  });
  const fail = (trouble?: Trouble): Response => {
    const { notices, session: next } = afterTrouble(session, event, authorship, trouble, now);
    // With nowhere to note that it was said, it is said only when a session starts.
    const isSaid = place.canWrite || event.kind === 'start';
    return {
      ...silence(place, state, isSaid ? notices : []),
      state: { ...state, session: next },
      error: trouble?.message,
    };
  };

  if (isPaused(session, event, now)) return fail();
  if (!place.canWrite && event.kind === 'start') return fail({ message: UNWRITABLE, wasSlow: false });
  try {
    return await (event.kind.startsWith('before-') ? guard(place, state) : examine(place, state, authorship, now));
  } catch (error) {
    return fail({ message: messageOf(error), wasSlow: error instanceof GitTooSlow });
  }
}

/** Takes an event through its stages, each once: catch up, find changes, judge and attribute, decide what to say. */
async function examine(place: Place, state: State, authorship: Authorship, now: number): Promise<Response> {
  const { event } = place;
  const { session, grounds } = await catchUp(place, state.session, authorship);
  const { contract, movement } = grounds;
  const { files: changed, changes } = await findChanges(place, session, grounds, now);
  const { run: shown, noted } = await readCommand(event, contract.policy);
  const run = shown ?? (await runOfVerify(place, session));

  const touched = changes.filter(({ by }) => by === 'agent').map(({ path }) => path);
  const hasCommitted = movement.committed.size > 0 && !isBetweenTurns(authorship);
  const moment = { event, touched, hasCommitted, isGreen: run?.verdict === 'passed' };
  const input = {
    ...place,
    ...grounds,
    ...fileKinds(contract.policy),
    session,
    run,
    touched,
    isCheckpoint: hasCommitted || event.kind === 'stop' || event.kind === 'handback',
    earlier: byPath(session.files),
    needsAnotherLook: (finding: OpenFinding) => needsAnotherLook(finding, session, moment),
  };
  const due = markDue(withJustFailed(changed, session.runs, input), input);
  const { files, verdicts } =
    dueFiles(due, input).length > 0
      ? await (await import('./judge-files.ts')).judgeFiles(due, input)
      : { files: due, verdicts: new Map<string, Verdict>() };

  const surveyed = event.kind === 'after-edit' ? {} : { surveyedAt: now, unseenSince: undefined, trouble: undefined };
  const judged = { ...session, ...surveyed, files: [...files.values()], guardOff: contract.findings };
  const next = withTurnAfter(afterRun(judged, noted, input), event, authorship, now);
  const stillInCode = fingerprintsOf([...verdicts.values()].flatMap(({ findings }) => findings));
  const transition = conclude({ ...state, session: next }, { ...place, ...moment, earlier: session, stillInCode });
  const records = recordsOf({ ...input, changes, isFirst: !state.session.history.head });
  return {
    ...transition,
    records: [...records, ...transition.records],
    changes: changes.map((change) => observed(change, movement.from, place)),
    place,
    earlier: state,
    contract,
    verdicts,
  };
}

/** `vigia verify` counts as a run: when the agent has called it, or at the end of a turn that had no other. */
async function runOfVerify({ repo, event }: Place, session: State['session']) {
  const isCalled = event.kind === 'shell' && /vigia\S* verify\b/.test(event.command ?? '');
  if (!isCalled && !(event.kind === 'stop' && session.runs.thisTurn === 'changed')) return undefined;
  return (await import('./verify-news.ts')).verifiedRun(repo, session);
}

/** Before a tool runs there is nothing to look at: only the contract has a say. */
async function guard(place: Place, state: State): Promise<Response> {
  const { repo, event, edited } = place;
  const input = { repo, event, paths: edited, personsTurn: false, repoEvents: [] };
  const contract = await applyContract(input, contractMemory(state.session));
  const session = { ...state.session, contract: contract.memory };
  return { ...silence(place, state, []), state: { ...state, session }, contract };
}

function silence(place: Place, state: State, notices: string[]): Response {
  const reply = { news: { findings: [], resolved: 0 }, notices };
  return { place, earlier: state, state, reply, records: [], changes: [], verdicts: new Map() };
}

function observed(change: FileEvent, commit: string | undefined, { disk, edits }: Place): ObservedChange {
  return {
    ...change,
    commit,
    before: edits.find(({ path }) => path === change.path)?.before,
    get text() {
      return disk.textOf(change.path);
    },
  };
}
