import { applyContract, type ContractResult } from '../../contract/watch.ts';
import type { ObservedChange } from '../../core/event.ts';
import { fingerprintsOf } from '../../protocol/fingerprint.ts';
import { dueFiles, markDue } from '../../session/changes/due.ts';
import type { FileEvent } from '../../session/changes/survey.ts';
import type { Verdict } from '../../session/ports.ts';
import { conclude, type State, type Transition } from '../../session/reply/conclude.ts';
import { keepAsRun } from '../../session/runs/earlier-forms.ts';
import { byPath } from '../../session/state.ts';
import { catchUp, contractMemory } from './catch-up.ts';
import { findChanges } from './find-changes.ts';
import { fileKinds, type Place } from './place.ts';

export interface Response extends Transition {
  contract: ContractResult;
  changes: ObservedChange[];
  verdicts: ReadonlyMap<string, Verdict>;
}

/** Takes an event through its stages, each once: catch up, find changes, judge and attribute, decide what to say. */
export async function respond(place: Place, state: State): Promise<Response> {
  const { event } = place;
  if (event.kind === 'before-edit' || event.kind === 'before-build') return guard(place, state);
  const now = Date.now();
  const { session, grounds } = await catchUp(place, state.session);
  const { contract, movement } = grounds;
  const surveyed = await findChanges(place, session, grounds, now);

  const input = { ...place, ...grounds, ...fileKinds(contract.policy), session, earlier: byPath(session.files) };
  const due = markDue(surveyed.files, input);
  const { files, verdicts } =
    dueFiles(due, input).length > 0
      ? await (await import('./judge-files.ts')).judgeFiles(due, input)
      : { files: due, verdicts: new Map<string, Verdict>() };

  const mayHaveRun = (path: string) => event.kind === 'shell' && input.isTest(path);
  const next = {
    ...session,
    files: [...files.values()].map((file) => (mayHaveRun(file.path) ? keepAsRun(file, input) : file)),
    guardOff: contract.findings,
    surveyedAt: event.kind === 'after-edit' ? session.surveyedAt : now,
  };
  const stillInCode = fingerprintsOf([...verdicts.values()].flatMap(({ findings }) => findings));
  const conclusion = { event, stillInCode, earlier: session, changes: surveyed.changes };
  const changes = surveyed.changes.map((change) => observed(change, movement.from, place));
  return { ...conclude({ ...state, session: next }, conclusion), contract, changes, verdicts };
}

/** Before a tool runs there is nothing to look at: only the contract has a say. */
async function guard({ repo, event, edited }: Place, state: State): Promise<Response> {
  const input = { repo, event, paths: edited, personsTurn: false, repoEvents: [] };
  const contract = await applyContract(input, contractMemory(state.session));
  return {
    state: { ...state, session: { ...state.session, contract: contract.memory } },
    reply: { news: { findings: [], resolved: 0 }, notices: [] },
    records: [],
    contract,
    changes: [],
    verdicts: new Map(),
  };
}

function observed(change: FileEvent, commit: string | undefined, { disk, event, edited }: Place): ObservedChange {
  const edits = 'edits' in event && event.edits.length === edited.length ? event.edits : [];
  return {
    ...change,
    commit,
    before: edits[edited.indexOf(change.path)]?.before,
    get text() {
      return disk.textOf(change.path);
    },
  };
}
