import type { Traced } from '../../core/check.ts';
import { addWindows, keepNames } from '../../protocol/twins.ts';
import type { Content } from '../../workspace/files.ts';
import { type FileVerdict, judge } from '../engine/judge.ts';
import { read } from '../engine/reading.ts';
import { openBaseline } from './baseline.ts';
import type { Judged } from './drafts.ts';
import type { Tracked } from './state.ts';
import { isTest, type Visit } from './visit.ts';

/** Of the findings not seen before, adds those that are someone else's doing to the file's disowned ones. */
export async function disown(visit: Visit, judged: Judged, findings: readonly Traced[]): Promise<void> {
  const { file, reading, bench } = judged;
  addWindows(findings, reading.after.text);
  const own = file.findings ?? [];
  const inherited = file.inherited && visit.cache.get<Content>(file.inherited.key);
  const isAsLeft = inherited === visit.content(file.path);
  // Under some rules touching a file is the finding, whoever else has touched it.
  const canBeTheirs = ({ rule }: Traced) =>
    isAsLeft || bench.checks.some((check) => check.rule === rule && check.needs.length > 0);
  const theirs = (file.disowned ?? []).filter(canBeTheirs);

  const known = new Set([...own, ...theirs].map(nameOf));
  const isNew = (finding: Traced) => !known.has(nameOf(finding));
  if (findings.some(isNew))
    theirs.push(...(await findingsAsLeft(visit, judged, file, findings)).filter(isNew).filter(canBeTheirs));
  keepNames(findings, [...own, ...theirs]);

  const [present, earlier] = [new Set(findings.map(nameOf)), new Set([...own, ...theirs].map(nameOf))];
  const vanished = theirs.filter((finding) => !present.has(nameOf(finding)));
  for (const finding of findings.filter((candidate) => !earlier.has(nameOf(candidate)))) {
    const isReworded = vanished.some(({ kind, line }) => kind === finding.kind && line === finding.line);
    if (finding.about && (isReworded || (await cameFromElsewhere(visit, judged, finding)))) theirs.push(finding);
  }
  file.disowned = theirs;
}

/** Records a verdict as the file's open findings, less those that are waived or someone else's. */
export function keepOwn(file: Tracked, { findings, evidence, dependsOnOthers }: FileVerdict): void {
  const found = new Set(findings.map(nameOf));
  const unknowns = evidence.filter(({ state }) => state === 'unknown');
  // What could not be checked stays as it was.
  const isUndecided = (finding: Traced) =>
    !found.has(nameOf(finding)) && unknowns.some(({ rule }) => rule === finding.rule);
  const disowned = new Set(file.disowned?.map(nameOf));
  const theirs = [
    ...findings.filter((finding) => disowned.has(nameOf(finding))),
    ...(file.disowned?.filter(isUndecided) ?? []),
  ];
  const open = [
    ...findings.filter((finding) => !finding.waived && !disowned.has(nameOf(finding))),
    ...(file.findings?.filter(isUndecided) ?? []),
  ];

  file.findings = open.length > 0 ? open : undefined;
  file.disowned = theirs.length > 0 ? theirs : undefined;
  // A syntax finding already says why nothing else is known.
  file.unknown = open.some(({ rule }) => rule === 'syntax') ? undefined : unknowns[0]?.reason;
  file.dependent = dependsOnOthers || undefined;
  file.pending = file.stale = file.committed = undefined;
}

function nameOf({ fingerprint }: Traced): string {
  return fingerprint;
}

/** The findings that a file had when someone else left it, against the baseline of that time. */
async function findingsAsLeft(
  { repo, cache }: Visit,
  { reading: current, others, bench }: Judged,
  { path, origin = path, inherited }: Tracked,
  present: readonly Traced[],
): Promise<Traced[]> {
  const after = inherited && cache.get<Content>(inherited.key);
  if (!inherited || after === undefined) return [];
  const baseline = openBaseline(repo, cache, undefined, new Map([[origin, inherited.baseline]]));
  const [before = null] = await baseline.read([origin]);
  const reading = await read({ path, origin, before, after, recall: baseline.recallFor(origin) }, bench);
  const { findings, evidence } = await judge(reading, others, bench);
  addWindows(findings, reading.after.text);
  if (evidence.every(({ state }) => state !== 'unknown')) return findings;

  // It was left broken. A finding is still theirs if it stands on a line that they wrote.
  const linesOf = (text: string) => text.split('\n').map((line) => line.trim());
  const [old, left] = [new Set(linesOf(reading.before.text)), new Set(linesOf(reading.after.text))];
  const now = linesOf(current.after.text);
  return [...findings, ...present.filter(({ line }) => left.has(now[line - 1] ?? '') && !old.has(now[line - 1] ?? ''))];
}

/** Whether the test had this finding in another file, as someone else left that. */
async function cameFromElsewhere(visit: Visit, judged: Judged, { kind, about }: Traced): Promise<boolean> {
  const title = about?.at(-1);
  for (const other of title ? visit.files.values() : []) {
    if (!title || other === judged.file || !other.inherited || !isTest(visit, other.path)) continue;
    const mentions = (content: Content | undefined) => typeof content === 'string' && content.includes(title);
    if (!mentions(visit.cache.get<Content>(other.inherited.key)) || mentions(visit.content(other.path))) continue;
    const theirs = await findingsAsLeft(visit, judged, other, []);
    if (theirs.some((finding) => finding.kind === kind && finding.about?.at(-1) === title)) return true;
  }
  return false;
}
