import { traitsOf } from '../../detectors/rules.ts';
import { type Listener, type News, type OpenFinding, settle } from '../../protocol/delta.ts';
import { fingerprintsOf } from '../../protocol/fingerprint.ts';
import type { SessionRecord } from '../log.ts';
import { byPath, markNotFixed, openFindings, type Session, type TrackedFile } from '../state.ts';
import { audibleFindings, type Moment, withReleased } from './held.ts';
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

export interface ConclusionInput extends Moment {
  /** The session before its files were looked at. */
  earlier: Session;
  /** Fingerprints that are still in the code, whoever's they are. */
  stillInCode: ReadonlySet<string>;
  /** Fingerprints that another work tree of this event speaks for. */
  openElsewhere: ReadonlySet<string>;
}

/** The last stage of an event: decides what is said, and what is put on record. */
export function conclude(state: State, input: ConclusionInput): Transition {
  const { event, earlier, stillInCode, openElsewhere } = input;
  const session = withReleased(state.session, input);
  const open = audibleFindings(session).filter(({ fingerprint }) => !openElsewhere.has(fingerprint));
  const lingering = new Set([...stillInCode, ...fingerprintsOf(openFindings(session))]);
  const settled = settle(state.listeners, formerlyOpen(earlier, session), open, lingering);
  const { listeners, news } = newsForModel(settled.listeners, event, input.touched, open);
  const { personKnows, notices } = newsForPerson(session, event, open);
  return {
    state: { session: { ...session, personKnows }, listeners },
    reply: { news, notices },
    records: [
      ...settled.fixed.map((each) => recordOf('fixed', each)),
      ...news.findings.map((each) => recordOf('told', each)),
    ],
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

function recordOf(what: 'told' | 'fixed', finding: OpenFinding): SessionRecord {
  const { rule, kind, severity, file, line, message, fingerprint } = finding;
  return { kind: what, finding: { rule, kind, severity, file, line, message, fingerprint } };
}
