import type { TrackedFinding } from '../core/check.ts';
import { traitsOf } from '../detectors/rules.ts';
import { fingerprintsOf } from './fingerprint.ts';

export interface OpenFinding extends TrackedFinding {
  /** Something other than an edit may take it away, such as a stash or a checkout. Cleared once it is found again. */
  notFixed?: true;
}

/** A session's main agent, or one of its subagents. */
export interface Listener {
  /** Unset for the main agent. */
  agent?: string;
  /** Fingerprints of open findings that it has been told of. */
  told: string[];
  /** Fingerprints of told findings that have been repaired since it last heard. */
  repaired: string[];
  /** Set for a subagent, which hears only about the files that it touched. */
  files?: string[];
}

export interface News {
  findings: OpenFinding[];
  resolved: number;
}

/** A finding that has moved this few lines, and is about no particular test, is taken for the same trouble. */
const NEARBY = 2;

/**
 * What every listener knows, now that the open findings have changed, and which told findings were repaired.
 * `lingering` names those that are still in the code but no longer the agent's to repair.
 */
export function settle(
  known: readonly Listener[],
  before: readonly OpenFinding[],
  after: readonly OpenFinding[],
  lingering: ReadonlySet<string>,
): { listeners: Listener[]; fixed: OpenFinding[] } {
  const [wasOpen, isOpen] = [fingerprintsOf(before), fingerprintsOf(after)];
  const wasTold = new Set(known.flatMap(({ told }) => told));
  const newcomers = after.filter(({ fingerprint }) => !wasOpen.has(fingerprint));
  const isGone = (fingerprint: string) => !isOpen.has(fingerprint) && !lingering.has(fingerprint);
  const fixed = before
    .filter(({ fingerprint, notFixed }) => wasTold.has(fingerprint) && isGone(fingerprint) && !notFixed)
    .filter((old) => !newcomers.some((other) => replaces(other, old)));

  const isFixed = fingerprintsOf(fixed);
  const listeners = known.map((listener) => ({
    ...listener,
    repaired: [...listener.repaired.filter(isGone), ...listener.told.filter((name) => isFixed.has(name))],
    told: listener.told.filter((name) => isOpen.has(name)),
  }));
  return { listeners, fixed };
}

/** What a listener has not heard yet, and the listener once it has. */
export function takeNews(listener: Listener, open: readonly OpenFinding[]): { listener: Listener; news: News } {
  const told = new Set(listener.told);
  const files = listener.files && new Set(listener.files);
  const findings = open.filter(({ fingerprint, file }) => !told.has(fingerprint) && (files?.has(file) ?? true));
  return {
    listener: { ...listener, told: [...told, ...fingerprintsOf(findings)], repaired: [] },
    news: { findings, resolved: listener.repaired.length },
  };
}

function replaces(newcomer: OpenFinding, old: OpenFinding): boolean {
  if (newcomer.rule !== old.rule) return false;
  const sameFile = newcomer.file === old.file;
  const { breaksFile, oncePerChange } = traitsOf(old);
  if ((breaksFile && sameFile) || (oncePerChange && newcomer.kind === old.kind)) return true;
  if (!newcomer.about || !old.about) {
    return sameFile ? Math.abs(newcomer.line - old.line) <= NEARBY : newcomer.message === old.message;
  }
  const [title, oldTitle] = [newcomer.about.at(-1), old.about.at(-1)];
  if (title === undefined || oldTitle === undefined) return sameFile;
  return old.about.includes(title) || newcomer.about.includes(oldTitle) || (sameFile && newcomer.line === old.line);
}
