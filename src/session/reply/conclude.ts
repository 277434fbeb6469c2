import type { HookEvent } from '../../core/event.ts';
import { traitsOf } from '../../detectors/rules.ts';
import { type Listener, type News, type OpenFinding, settle } from '../../protocol/delta.ts';
import type { FileEvent } from '../changes/survey.ts';
import type { SessionRecord } from '../log.ts';
import { byPath, markNotFixed, openFindings, type Session, type TrackedFile } from '../state.ts';
import { newsForModel } from './model.ts';
import { newsForPerson } from './person.ts';

/** A session, and what its agents have been told. */
export interface State {
  session: Session;
  listeners: readonly Listener[];
}

export interface Transition {
  state: State;
  reply: { news: News; notices: string[] };
  records: SessionRecord[];
}

export interface ConclusionInput {
  event: HookEvent;
  /** The session before its files were looked at. */
  earlier: Session;
  /** Fingerprints that are still in the code, whoever's they are. */
  stillInCode: ReadonlySet<string>;
  changes: readonly FileEvent[];
}

/** The last stage of an event: decides what is said, and what is put on record. */
export function conclude(state: State, { event, earlier, stillInCode, changes }: ConclusionInput): Transition {
  const open = openFindings(state.session);
  const settled = settle(state.listeners, formerlyOpen(earlier, state.session), open, stillInCode);
  const touched = changes.filter(({ by }) => by === 'agent').map(({ path }) => path);
  const { listeners, news } = newsForModel(settled.listeners, event, touched, open);
  const { session, notices } = newsForPerson(state.session, event);
  const records: SessionRecord[] = [
    ...changes.filter(({ by }) => by !== 'found').map(({ path, by }) => ({ kind: 'change' as const, path, by })),
    ...settled.fixed.map((finding) => recordOf('fixed', finding)),
    ...news.findings.map((finding) => recordOf('told', finding)),
  ];
  if (event.kind === 'prompt' && !event.injected) records.push({ kind: 'turn' });
  if (event.kind === 'stop') records.push({ kind: 'stop' });
  return {
    state: { session: { ...session, turn: turnAfter(session, event) }, listeners },
    reply: { news, notices },
    records,
  };
}

/** The findings that were open, marked where their going would be no repair. */
function formerlyOpen(earlier: Session, { files }: Session): OpenFinding[] {
  const now = byPath(files);
  const moved = new Map(files.map((file) => [file.origin, file]));
  const marked = earlier.files.map((old) => {
    const file = moved.get(old.origin ?? old.path) ?? now.get(old.path);
    return { ...old, own: markNotFixed(old.own, (finding) => goesUnrepaired(finding, old, file)) };
  });
  return openFindings({ ...earlier, files: marked });
}

function goesUnrepaired(finding: OpenFinding, old: TrackedFile, file: TrackedFile | undefined): boolean {
  // No rule covers the file any more, or git has been told to ignore it.
  if (!file || file.state === 'ignored') return true;
  // Deleting a weakened test does not repair it, and neither does undoing or replacing the form that it was held to.
  if (file.stamp === '') return traitsOf(finding).aboutTests === true;
  const isHeldToRun = ({ earlier }: TrackedFile) => earlier.some((form) => form.kind === 'run' && !form.undone);
  return finding.draft === true && isHeldToRun(old) && !isHeldToRun(file);
}

function turnAfter({ turn }: Session, event: HookEvent): Session['turn'] {
  if (event.kind === 'start') return event.compacted ? turn : 'idle';
  return event.kind === 'stop' && event.idle ? 'idle' : 'working';
}

function recordOf(what: 'told' | 'fixed', { rule, kind, severity, file, line, message }: OpenFinding): SessionRecord {
  return { kind: what, finding: { rule, kind, severity, file, line, message } };
}
