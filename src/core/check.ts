import type { FactName } from './facts/index.ts';
import type { Policy } from './policy.ts';
import type { Project } from './project.ts';
import type { Role } from './roles.ts';
import type { Version } from './version.ts';

export type { Version };

/** A finding's message is clipped to this. */
export const MAX_MESSAGE = 100;

/** `review` is true and worth a look, but usually intended. It reaches the person on request, never the model or the verdict. */
export type Severity = 'error' | 'warning' | 'review';

/** Throws once the caller's time is up. Any loop that is worse than linear calls it. */
export type Tick = () => void;

export interface FileChange<K extends FactName = never> {
  before: Version<K>;
  after: Version<K>;
}

/** A changed file that can say which facts its language has, without computing any. */
export interface ReadableChange extends FileChange {
  supplies(fact: FactName): boolean;
}

/** Each phase of the engine has its own, so a result that took `others` may be remembered by this object alone. */
export interface Change<K extends FactName = never> extends FileChange<K> {
  /** The other files of the change. Asking moves the check to the second phase, so ask only to explain a loss. */
  others(): readonly FileChange[];
  project: Project;
  /**
   * Set only in the hook. Without it, the audience is a person's report. Look only where it matters: `review` keeps
   * a verdict that did not, and has to judge the other files again.
   */
  session?: SessionView;
  policy: Policy;
  tick: Tick;
}

/** What a check may know of the agent's session. */
export interface SessionView {
  /** Whether this test of the file in hand failed in the latest run. */
  justFailed(test: { names: readonly string[]; line: number; endLine?: number }): boolean;
}

export interface Hit {
  line: number;
  /** What the finding is about, free of line numbers and formatting. It feeds the fingerprint. */
  anchor: string;
  message: string;
  /** The names of the test, suite or export, outermost first. They tell a finding that was repaired from one that was replaced. */
  about?: readonly string[];
  /** Default: the check's. */
  severity?: Severity;
  /**
   * When the model hears of it, if it is still there. Default: at once.
   * - `moved-on`: at an edit to a file that neither caused nor holds it, a commit or a green run.
   * - `lasted`: at a commit or a green run.
   */
  tell?: 'moved-on' | 'lasted' | 'green-run';
  /** The other files that hold the fault, so that changing one of them may repair it. */
  holders?: string[];
  /** A check as it was written, and as it is now; empty if it was removed. */
  sides?: { before: string; after: string };
}

export interface Check<K extends FactName = FactName> {
  rule: string;
  kind: string;
  severity: Severity;
  why: string;
  fix: string;
  /** Runs when either side has one of these roles. Default: every role. */
  roles?: readonly Role[];
  /** Without these facts the check does not apply. One that needs none sees every file, readable or not. */
  needs: readonly K[];
  /** Set where a check may have to read many other files, for which it gets as much time as parsing does. */
  readsProject?: true;
  /** Set where messages name other places, which move: the anchor alone then feeds the fingerprint. */
  anchorAlone?: true;
  /** Default: always. */
  active?(policy: Policy): boolean;
  /** Runs when this holds for either side's path. Default: every file. */
  concerns?(policy: Policy, path: string): boolean;
  find(change: Change<K>): Hit[] | Promise<Hit[]>;
}

export interface Finding extends Pick<Hit, 'sides'> {
  rule: string;
  kind: string;
  severity: Severity;
  file: string;
  line: number;
  message: string;
  fingerprint: string;
  waived: { reason: string; expires: string | null } | null;
}

/** A finding with what the hook needs to follow it from one edit to the next. */
export interface TrackedFinding extends Finding, Pick<Hit, 'about' | 'tell' | 'holders'> {
  /** Found by comparing with a form that the test had earlier in the session, committed or not. */
  draft?: true;
  /** Hashes of the lines of code above and below. */
  window?: string[];
}

/** What one rule concluded about one file. */
export interface Evidence {
  rule: string;
  state: 'proven' | 'violated' | 'unknown';
  reason?: string;
  /** The cause of an `unknown`: the file itself, the clock, or Vigía and its parsers. */
  cause?: 'input' | 'time' | 'tool';
}
