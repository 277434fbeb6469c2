import type { TrackedFinding } from '../core/check.ts';
import { traitsOf } from '../detectors/rules.ts';
import type { FileVerdict } from '../engine/judge.ts';
import { addWindows, keepNames } from '../protocol/twins.ts';
import type { Content } from '../workspace/files.ts';
import type { Library } from './library.ts';
import type { Tracked } from './state.ts';
import { isTest, type Visit } from './visit.ts';

/** Of the findings not seen before, adds those that are someone else's doing to the file's disowned ones. */
export async function disown(visit: Visit, library: Library, file: Tracked, findings: readonly TrackedFinding[]) {
  if (findings.length === 0) return;
  const text = visit.content(file.path);
  addWindows(findings, typeof text === 'string' ? text : '');
  const own = file.findings ?? [];
  const isAsLeft = file.inherited !== undefined && visit.cache.get<Content>(file.inherited.key) === text;
  // Under some rules touching a file is the finding, whoever else has touched it.
  const canBeTheirs = (finding: TrackedFinding) => isAsLeft || !traitsOf(finding).aboutPlace;
  const theirs = (file.disowned ?? []).filter(canBeTheirs);

  const known = namesOf([...own, ...theirs]);
  const isNew = ({ fingerprint }: TrackedFinding) => !known.has(fingerprint);
  if (findings.some(isNew)) {
    theirs.push(...(await findingsAsLeft(visit, library, file, findings)).filter(isNew).filter(canBeTheirs));
  }
  keepNames(findings, [...own, ...theirs]);

  const [present, earlier] = [namesOf(findings), namesOf([...own, ...theirs])];
  const untitled = theirs.filter(
    ({ fingerprint, about }) => !present.has(fingerprint) && !mentions(text, about?.at(-1)),
  );
  for (const finding of findings.filter(({ fingerprint, about }) => about && !earlier.has(fingerprint))) {
    const isRetitled = untitled.some(({ kind, line }) => kind === finding.kind && line === finding.line);
    if (isRetitled || (await cameFromElsewhere(visit, library, file, finding))) theirs.push(finding);
  }
  file.disowned = theirs;
}

/** Records a verdict as the file's open findings, less those that are waived or someone else's. */
export function keepOwn({ event }: Visit, file: Tracked, { findings, evidence, dependsOnOthers }: FileVerdict): void {
  const [found, disowned] = [namesOf(findings), namesOf(file.disowned ?? [])];
  const unknowns = evidence.filter(({ state }) => state === 'unknown');
  // What could not be checked stays as it was.
  const undecided = (earlier: readonly TrackedFinding[] = []) =>
    earlier.filter(({ rule, fingerprint }) => !found.has(fingerprint) && unknowns.some((each) => each.rule === rule));
  const theirs = [...findings.filter(({ fingerprint }) => disowned.has(fingerprint)), ...undecided(file.disowned)];
  const open = [
    ...findings.filter(({ fingerprint, waived }) => !waived && !disowned.has(fingerprint)),
    ...undecided(file.findings),
  ];

  file.findings = open.length > 0 ? open : undefined;
  file.disowned = theirs.length > 0 ? theirs : undefined;
  // A syntax finding already says why nothing else is known.
  file.unknown = open.some(({ rule }) => rule === 'syntax') ? undefined : unknowns[0]?.reason;
  file.dependent = dependsOnOthers || undefined;
  file.pending = file.stale = file.committedOver = undefined;
  if (file.inherited && event.kind === 'after-edit') {
    const stays = namesOf(theirs);
    file.inherited.adopted.push(...[...disowned].filter((fingerprint) => !stays.has(fingerprint)));
  }
}

function namesOf(findings: readonly TrackedFinding[]): Set<string> {
  return new Set(findings.map(({ fingerprint }) => fingerprint));
}

/** The findings that a file had when someone else left it, against the baselines of that time. */
async function findingsAsLeft(visit: Visit, library: Library, file: Tracked, present: readonly TrackedFinding[]) {
  const { inherited } = file;
  const text = inherited && visit.cache.get<Content>(inherited.key);
  if (!inherited || text === undefined) return [];
  const found: TrackedFinding[] = [];
  for (const baseline of inherited.baselines) {
    const reading = await library.against(baseline).readAs(file, text);
    const { findings, evidence } = await library.judge(file, reading);
    addWindows(findings, reading.after.text);
    found.push(...findings);
    if (evidence.every(({ state }) => state !== 'unknown')) continue;
    // It was left broken. A finding is still theirs if it stands on a line that they wrote.
    const [old, left, now] = [reading.before.text, reading.after.text, visit.content(file.path)].map(linesOf);
    const isTheirLine = (line = '') => left?.includes(line) && !old?.includes(line);
    found.push(...present.filter(({ line }) => isTheirLine(now?.[line - 1])));
  }
  return found.filter(({ fingerprint }) => !inherited.adopted.includes(fingerprint));
}

function mentions(content: Content | undefined, title = ''): boolean {
  return typeof content === 'string' && content.includes(title);
}

function linesOf(content: Content): string[] {
  return typeof content === 'string' ? content.split('\n').map((line) => line.trim()) : [];
}

/** Whether the test had this finding in another file, as someone else left that. */
async function cameFromElsewhere(visit: Visit, library: Library, file: Tracked, { kind, about }: TrackedFinding) {
  const title = about?.at(-1);
  if (!title) return false;
  for (const other of visit.files.values()) {
    const hasChanged = other.inherited?.stamp !== other.stamp;
    if (other === file || !other.inherited || !hasChanged || !isTest(visit, other.path)) continue;
    if (!mentions(visit.cache.get<Content>(other.inherited.key), title) || mentions(visit.content(other.path), title))
      continue;
    const theirs = await findingsAsLeft(visit, library, other, []);
    if (theirs.some((finding) => finding.kind === kind && finding.about?.at(-1) === title)) return true;
  }
  return false;
}
