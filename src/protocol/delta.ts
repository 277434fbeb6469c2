import type { TrackedFinding } from '../core/check.ts';

export interface OpenFinding extends TrackedFinding {
  /** Something other than an edit may take it away, such as a stash or a checkout. Cleared once it is found again. */
  displaced?: true;
}

/** A session's main agent, or one of its subagents. */
export interface Listener {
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
 * Updates what every listener knows, now that the open findings have changed. `lingering` names those that are still
 * in the code but no longer the agent's to repair. Returns how many told findings were repaired.
 */
export function settle(
  listeners: readonly Listener[],
  before: readonly OpenFinding[],
  after: readonly OpenFinding[],
  lingering: ReadonlySet<string>,
): number {
  const wasOpen = new Set(before.map(({ fingerprint }) => fingerprint));
  const isOpen = new Set(after.map(({ fingerprint }) => fingerprint));
  const newcomers = after.filter(({ fingerprint }) => !wasOpen.has(fingerprint));
  const isGone = (fingerprint: string) => !isOpen.has(fingerprint) && !lingering.has(fingerprint);
  const repaired = new Set(
    before
      .filter((old) => isGone(old.fingerprint) && !old.displaced && !newcomers.some((other) => replaces(other, old)))
      .map(({ fingerprint }) => fingerprint),
  );

  const repairedAndTold = new Set<string>();
  for (const listener of listeners) {
    const ofItsOwn = listener.told.filter((fingerprint) => repaired.has(fingerprint));
    for (const fingerprint of ofItsOwn) repairedAndTold.add(fingerprint);
    listener.repaired = [...listener.repaired.filter(isGone), ...ofItsOwn];
    listener.told = listener.told.filter((fingerprint) => isOpen.has(fingerprint));
  }
  return repairedAndTold.size;
}

/** What a listener has not heard yet. It counts as heard from here on. */
export function takeNews(listener: Listener, open: readonly OpenFinding[]): News {
  const told = new Set(listener.told);
  const files = listener.files && new Set(listener.files);
  const findings = open.filter(({ fingerprint, file }) => !told.has(fingerprint) && (files?.has(file) ?? true));
  const resolved = listener.repaired.length;
  listener.told = [...told, ...findings.map(({ fingerprint }) => fingerprint)];
  listener.repaired = [];
  return { findings, resolved };
}

function replaces(newcomer: OpenFinding, old: OpenFinding): boolean {
  if (newcomer.rule !== old.rule) return false;
  const sameFile = newcomer.file === old.file;
  // These are told once for a file or a change, however much is wrong.
  if ((sameFile && old.rule === 'syntax') || (old.kind === 'snapshots' && newcomer.kind === old.kind)) return true;
  if (!newcomer.about || !old.about) {
    return sameFile ? Math.abs(newcomer.line - old.line) <= NEARBY : newcomer.message === old.message;
  }
  const [title, oldTitle] = [newcomer.about.at(-1), old.about.at(-1)];
  if (title === undefined || oldTitle === undefined) return sameFile;
  return old.about.includes(title) || newcomer.about.includes(oldTitle) || (sameFile && newcomer.line === old.line);
}
