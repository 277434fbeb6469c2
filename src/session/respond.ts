import { watchContract } from '../contract/watch.ts';
import type { HookEvent, Reply } from '../core/event.ts';
import type { FileVerdict } from '../engine/judge.ts';
import type { ObserverInput } from '../observer/records/record-event.ts';
import { compose, denial } from '../protocol/budget.ts';
import { type OpenFinding, settle } from '../protocol/delta.ts';
import type { Repo } from '../workspace/repo.ts';
import type { LogEntry } from '../workspace/store.ts';
import { arrive } from './arrive.ts';
import { claimEdits } from './claims.ts';
import { isDue, markDue } from './due.ts';
import { wordToModel } from './listeners.ts';
import { wordToPerson } from './person.ts';
import { newSession, openFindings, type Session, type State } from './state.ts';
import { surveyAround, surveyEdits, surveyTree } from './survey.ts';
import type { Visit } from './visit.ts';

export interface Response {
  reply: Reply;
  scene: ObserverInput;
  tally: Partial<LogEntry>;
}

/** Decides what one event has to say, and updates `state` to match. `edited` are the files that the event edits. */
export async function respond(repo: Repo, event: HookEvent, edited: string[], state: State): Promise<Response> {
  const known = state.sessions.find(({ id }) => id === event.session);
  const session = sessionFor(state, event, known);
  if (event.kind === 'before-edit' || event.kind === 'before-build') return guard(repo, event, edited, session);

  const before = openFindings(session);
  const { visit, contract } = await arrive({
    repo,
    event,
    edited,
    state,
    session,
    resumed: known === session ? undefined : known,
  });
  const sightings = await (event.kind === 'after-edit' ? surveyEdits(visit) : surveyTree(visit));
  let verdicts = await judgeDue(visit);
  if (event.kind === 'after-edit' && mayLackContext(visit, before) && (await surveyAround(visit))) {
    for (const file of edited.flatMap((path) => visit.files.get(path) ?? [])) file.pending = true;
    verdicts = await judgeDue(visit);
  }
  claimEdits(visit);
  session.files = [...visit.files.values()];
  session.guardOff = contract.findings;
  if (event.kind !== 'start') session.idle = event.kind === 'stop' && event.idle;

  const stillInCode = new Set(verdicts.flatMap(({ findings }) => findings.map(({ fingerprint }) => fingerprint)));
  const fixed = settle(session.listeners, before, openFindings(session), stillInCode);
  const { model, told } = wordToModel(visit, sightings, contract.notes);
  const { timeouts, notes } = troubleIn(verdicts);
  const filesWithFindings = [...new Set(before.map(({ file }) => file))];
  return {
    reply: { model, person: wordToPerson(session, event, contract.person) },
    scene: { repo, event, policy: visit.policy, sightings, filesWithFindings },
    tally: { told, fixed, timeouts, chars: model?.length, notes: [...notes, ...contract.person] },
  };
}

async function judgeDue(visit: Visit): Promise<FileVerdict[]> {
  const covered = markDue(visit);
  return covered.some((file) => isDue(visit, file)) ? (await import('./examine.ts')).examine(visit, covered) : [];
}

/**
 * An edit is paired with the files that the session has seen change, which takes no git. Before it is blamed for what a
 * move would explain, git is asked for the rest.
 */
function mayLackContext({ session, files, edited }: Visit, known: readonly OpenFinding[]): boolean {
  const isNew = (finding: OpenFinding) => !known.some(({ fingerprint }) => fingerprint === finding.fingerprint);
  return edited.some((path) => {
    const { dependent, drafts, findings = [] } = files.get(path) ?? {};
    // Tests that look new may have come with their file from elsewhere.
    if (drafts && !session.hasSurveyed) return true;
    return dependent && findings.some((each) => isNew(each) && (!session.hasSurveyed || each.kind === 'test-removed'));
  });
}

/** Before a tool runs there is nothing to look at: only the contract has a say. */
async function guard(repo: Repo, event: HookEvent, paths: string[], session: Session): Promise<Response> {
  const contract = await watchContract({ repo, event, paths, personsTurn: false, repoEvents: [] }, session.contract);
  const deny = contract.denial === undefined ? undefined : denial(contract.denial);
  const model = compose({ findings: [], resolved: 0 }, '', contract.notes);
  return {
    reply: { deny, model, person: wordToPerson(session, event, contract.person) },
    scene: { repo, event, policy: contract.policy, sightings: [], filesWithFindings: [] },
    tally: { chars: (deny ?? model)?.length, notes: contract.person },
  };
}

/** Makes the event's session the latest. One that starts or resumes begins afresh. */
function sessionFor(state: State, event: HookEvent, known: Session | undefined): Session {
  const begins = event.kind === 'start' && !event.compacted;
  const session = known && !begins ? known : newSession(event.session, begins || event.kind === 'prompt');
  state.sessions = [...state.sessions.filter((other) => other !== known), session];
  return session;
}

function troubleIn(verdicts: readonly FileVerdict[]): { timeouts: number; notes: string[] } {
  const unknowns = verdicts.flatMap(({ path, evidence }) => {
    const unknown = evidence.find(({ state }) => state === 'unknown');
    return unknown ? { path, ...unknown } : [];
  });
  return {
    timeouts: unknowns.filter(({ cause }) => cause === 'time').length,
    notes: unknowns.map(({ path, rule, reason }) => `${path}: ${rule} unknown: ${reason}`),
  };
}
