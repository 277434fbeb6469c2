import * as v from 'valibot';
import type { OpenFinding } from '../protocol/delta.ts';
import { emptyHistory, history } from './baseline/history-state.ts';
import { baselineSource } from './baseline/source.ts';

const strings = v.array(v.string());
const findingFields = v.object({ rule: v.string(), file: v.string(), message: v.string(), fingerprint: v.string() });
const findings = v.array(v.custom<OpenFinding>((value) => v.is(findingFields, value)));

/** A file as someone else left it. The findings that it had then are not the agent's. */
const theirVersion = v.object({
  /** Where the text store has it; null if they deleted it, unset if no copy could be kept. */
  text: v.nullish(v.string()),
  stamp: v.string(),
  /** Its baseline then, and HEAD if that held work of the agent's. */
  baselines: v.array(baselineSource),
  /** Fingerprints that are the agent's all the same: it had made them before, or has taken them out since. */
  adopted: strings,
  /** Set where nobody is known to have made it. Another agent's command, still running then, may yet answer for it. */
  leftOverBy: v.optional(v.string()),
});

const failures = v.array(v.object({ name: v.string(), file: v.optional(v.string()), line: v.optional(v.number()) }));

const runs = v.object({
  last: v.optional(
    v.object({ verdict: v.picklist(['passed', 'failed', 'unknown']), failures, isCodeAsRun: v.boolean() }),
  ),
  /** How far the turn has got: the agent has `changed` code, or `ran` tests. */
  thisTurn: v.picklist(['nothing', 'changed', 'ran']),
});

/** A form that a test file had during the session. Once a later one replaces it, it counts `only` for what it showed. */
const earlierForm = v.variant('kind', [
  v.object({ kind: v.literal('commit'), commit: v.string(), only: v.optional(strings) }),
  v.object({
    kind: v.literal('run'),
    text: v.string(),
    stamp: v.string(),
    baseline: baselineSource,
    /** The tests that failed in this form, where the run named them. */
    failures,
    /** The file has been back at its baseline since, so the tests that went then are not to be missed. */
    undone: v.optional(v.boolean()),
    only: v.optional(strings),
  }),
]);

/** A file that the session has seen differ from its baseline. */
const trackedFile = v.object({
  path: v.string(),
  /** Its path in the baseline, if it was moved. */
  origin: v.optional(v.string()),
  /** As of the last look; empty for a deleted file. */
  stamp: v.string(),
  /** When that stamp was first seen. */
  seenAt: v.number(),
  /**
   * How it came to be as it is. `unseen`: known only as part of the change around an edit. `clean`: as in HEAD.
   * `merged`: by git. `edited` and `written`: by the agent's edit tool or command. `theirs`: by anyone else.
   */
  state: v.picklist(['unseen', 'ignored', 'clean', 'merged', 'edited', 'written', 'theirs']),
  /**
   * Why it needs judging. `affected`: another file's change may give or take a finding. `stale`: probably not, as
   * nothing is known to rest on what changed, or its latest edit was clean by itself.
   */
  due: v.picklist(['no', 'changed', 'affected', 'stale']),
  /** The agent's open findings, and those known to be someone else's. */
  own: findings,
  others: findings,
  /** Another session's findings in a text that this one never saw. They are still its own after a stash and its pop. */
  claimed: v.optional(findings),
  /** Of its text at that stamp, where that was read. */
  textHash: v.optional(v.string()),
  dependsOnOthers: v.optional(v.boolean()),
  /** The other changed files that were read for its verdict, beyond their text. */
  restsOn: v.optional(strings),
  /** No check asked about the session, so a report would come to the same verdict. */
  holdsForReports: v.optional(v.boolean()),
  /** Why some check could not run, and the file's stamp when Stop last tried again. */
  unknown: v.optional(v.string()),
  retried: v.optional(v.string()),
  theirs: v.optional(theirVersion),
  /** What `theirs` was before a left-over change. */
  formerlyTheirs: v.optional(theirVersion),
  earlier: v.array(earlierForm),
  /** The tests that had just failed when the agent changed it. */
  justFailed: v.optional(failures),
});

/** What one session knows of one work tree. */
const session = v.object({
  format: v.literal(1),
  id: v.string(),
  root: v.string(),
  beganAt: v.number(),
  /** `idle`: the agent has stopped and nothing of its own runs, so whatever changes now is the person's doing. */
  turn: v.picklist(['idle', 'working']),
  turnBeganAt: v.optional(v.number()),
  /** Since when something of the agent's has been running in the background. */
  backgroundSince: v.optional(v.number()),
  /** Since when the agent may have written what Vigía failed to look at. */
  unseenSince: v.optional(v.number()),
  /** Why it failed, which the person has been told, and until when it does not try again. */
  trouble: v.optional(v.object({ message: v.string(), pausedUntil: v.number() })),
  /** When it last looked at the whole tree. */
  surveyedAt: v.optional(v.number()),
  history,
  files: v.array(trackedFile),
  /** Findings that belong to no file's verdict. */
  guardOff: findings,
  /** What the agent did that no file shows. */
  noted: findings,
  runs,
  /** Of the findings that wait for their moment, those for which it has come, and those for which it never will. */
  released: strings,
  forReview: strings,
  /** Fingerprints and unchecked paths that the person has been told of. */
  personKnows: strings,
  /** The contract's own, which it validates. */
  contract: v.unknown(),
});

export type TheirVersion = v.InferOutput<typeof theirVersion>;
export type EarlierForm = v.InferOutput<typeof earlierForm>;
export type TrackedFile = v.InferOutput<typeof trackedFile>;
export type Session = v.InferOutput<typeof session>;
export type Runs = v.InferOutput<typeof runs>;
export type Failure = v.InferOutput<typeof failures>[number];
export type TrackedFiles = ReadonlyMap<string, TrackedFile>;

export function isSession(value: unknown): value is Session {
  return v.is(session, value);
}

export function newSession(origin: Pick<Session, 'id' | 'root' | 'beganAt' | 'turn'>): Session {
  const lists = { files: [], guardOff: [], noted: [], released: [], forReview: [], personKnows: [] };
  return { format: 1, ...origin, ...lists, history: emptyHistory(), runs: { thisTurn: 'nothing' }, contract: {} };
}

export function unseenFile(path: string, stamp = 'none'): TrackedFile {
  return { path, stamp, seenAt: 0, state: 'unseen', due: 'no', own: [], others: [], earlier: [] };
}

export function byPath(files: Iterable<TrackedFile>): Map<string, TrackedFile> {
  return new Map(Array.from(files, (file) => [file.path, file]));
}

export function openFindings({ files, guardOff, noted }: Session): OpenFinding[] {
  return [...files.flatMap(({ own }) => own), ...guardOff, ...noted];
}

/** From here on, these findings vanish without being called resolved, until they are found again. */
export function markNotFixed(findings: readonly OpenFinding[], applies = (_: OpenFinding) => true): OpenFinding[] {
  return findings.map((finding) => (applies(finding) ? { ...finding, notFixed: true } : finding));
}
