import type { TrackedFinding } from '../../core/check.ts';
import { sampledHash } from '../../core/text.ts';
import { traitsOf } from '../../detectors/rules.ts';
import { fingerprintsOf } from '../../protocol/fingerprint.ts';
import { withEarlierNames, withWindows } from '../../protocol/twins.ts';
import type { Comparer, Copies, Disk, Text, Verdict } from '../ports.ts';
import type { TrackedFile } from '../state.ts';

export interface OwnershipInput {
  /** The session's other test files. */
  tests(): readonly TrackedFile[];
  /** The change came from the agent's edit tool. */
  isEdit: boolean;
  disk: Disk;
  copies: Copies;
  comparer: Comparer;
}

const LOST_COPY = 'no copy was kept of your version, so its findings are not put down to the agent';

/** Records a verdict, sorting its findings into the agent's own and those that are someone else's doing. */
export async function attribute(file: TrackedFile, verdict: Verdict, input: OwnershipInput): Promise<TrackedFile> {
  const text = input.disk.textOf(file.path) ?? '';
  const { findings, theirs } = await sortOut(file, withWindows(verdict.findings, text), input);
  const [found, notOwn] = [fingerprintsOf(findings), fingerprintsOf(theirs)];
  const unknowns = verdict.evidence.filter(({ state }) => state === 'unknown');
  // What could not be checked stays as it was.
  const isUndecided = ({ rule, fingerprint }: TrackedFinding) =>
    !found.has(fingerprint) && unknowns.some((unknown) => unknown.rule === rule);
  const own = findings.filter(({ fingerprint, waived }) => !waived && !notOwn.has(fingerprint));
  const others = [...findings.filter(({ fingerprint }) => notOwn.has(fingerprint)), ...theirs.filter(isUndecided)];

  const stays = fingerprintsOf(others);
  const takenOut = input.isEdit ? [...notOwn].filter((fingerprint) => !stays.has(fingerprint)) : [];
  // A file that does not parse has a finding that says why nothing else is known.
  const isExplained = own.some((finding) => traitsOf(finding).breaksFile);
  const lostCopy = file.theirs && others.length > 0 && textAsLeft(file, input) === undefined ? LOST_COPY : undefined;
  return {
    ...file,
    due: 'no',
    own: [...own, ...file.own.filter(isUndecided)],
    others,
    claimed: input.isEdit ? file.claimed?.filter(({ fingerprint }) => stays.has(fingerprint)) : file.claimed,
    textHash: sampledHash(text),
    unknown: isExplained ? undefined : (unknowns[0]?.reason ?? lostCopy),
    dependsOnOthers: verdict.dependsOnOthers,
    theirs: file.theirs && { ...file.theirs, adopted: [...file.theirs.adopted, ...takenOut] },
  };
}

async function sortOut(file: TrackedFile, present: TrackedFinding[], input: OwnershipInput) {
  if (present.length === 0) return { findings: present, theirs: file.others };
  const text = input.disk.textOf(file.path);
  // Under some rules touching a file is the finding, whoever else has touched it.
  const canBeTheirs = (finding: TrackedFinding) => !traitsOf(finding).aboutPlace || textAsLeft(file, input) === text;
  const isOwn = fingerprintsOf(file.own);
  const claimed = file.claimed?.filter(({ fingerprint }) => !isOwn.has(fingerprint)) ?? [];
  const known = fingerprintsOf([...file.own, ...[...file.others, ...claimed].filter(canBeTheirs)]);
  const isNew = ({ fingerprint }: TrackedFinding) => !known.has(fingerprint);
  const asLeft = present.some(isNew) ? await findingsAsLeft(file, present, input) : [];
  const theirs = [...file.others, ...claimed, ...asLeft.filter(isNew)].filter(canBeTheirs);
  const findings = withEarlierNames(present, [...file.own, ...theirs]);

  const [found, earlier] = [fingerprintsOf(findings), fingerprintsOf([...file.own, ...theirs])];
  const untitled = theirs.filter(({ fingerprint, about }) => !found.has(fingerprint) && !mentions(text, about?.at(-1)));
  for (const finding of findings.filter(({ fingerprint, about }) => about && !earlier.has(fingerprint))) {
    const isRetitled = untitled.some(({ kind, line }) => kind === finding.kind && line === finding.line);
    if (isRetitled || (await cameFromElsewhere(finding, input))) theirs.push(finding);
  }
  return { findings, theirs };
}

function textAsLeft({ path, theirs }: TrackedFile, { copies }: OwnershipInput): Text {
  return theirs?.text && copies.load(theirs.text, path);
}

/** The findings that a file had when someone else left it, against the baselines of that time. */
async function findingsAsLeft(file: TrackedFile, present: readonly TrackedFinding[], input: OwnershipInput) {
  const text = textAsLeft(file, input);
  if (!file.theirs) return [];
  // Without the copy, any of them may be theirs.
  if (text === undefined) return present.filter(({ fingerprint }) => !file.theirs?.adopted.includes(fingerprint));
  const found: TrackedFinding[] = [];
  for (const baseline of file.theirs.baselines) {
    const { findings, evidence, baselineText } = await input.comparer.asIf(file, text, baseline);
    found.push(...withWindows(findings, text ?? ''));
    if (evidence.every(({ state }) => state !== 'unknown')) continue;
    // It was left broken. A finding is still theirs if it stands on a line that they wrote.
    const [old, left, now] = [
      new Set(linesOf(baselineText)),
      new Set(linesOf(text)),
      linesOf(input.disk.textOf(file.path)),
    ];
    const isTheirLine = (line = '') => left.has(line) && !old.has(line);
    found.push(...present.filter(({ line }) => isTheirLine(now[line - 1])));
  }
  const adopted = new Set(file.theirs.adopted);
  return found.filter(({ fingerprint }) => !adopted.has(fingerprint));
}

/** Whether the test had this finding in another file, as someone else left that. */
async function cameFromElsewhere({ kind, about }: TrackedFinding, input: OwnershipInput): Promise<boolean> {
  const title = about?.at(-1);
  if (!title) return false;
  for (const other of input.tests()) {
    if (!other.theirs || other.theirs.stamp === other.stamp) continue;
    if (!mentions(textAsLeft(other, input), title) || mentions(input.disk.textOf(other.path), title)) continue;
    const theirs = await findingsAsLeft(other, [], input);
    if (theirs.some((finding) => finding.kind === kind && finding.about?.at(-1) === title)) return true;
  }
  return false;
}

function mentions(text: Text, title = ''): boolean {
  return text?.includes(title) ?? false;
}

function linesOf(text: Text): string[] {
  return text?.split('\n').map((line) => line.trim()) ?? [];
}
