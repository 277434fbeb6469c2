import type { Traced } from '../../core/check.ts';
import type { Content } from '../../workspace/files.ts';
import { type FileVerdict, judge } from '../engine/judge.ts';
import type { Judged } from './drafts.ts';
import type { Tracked } from './state.ts';
import type { Visit } from './visit.ts';

/** Of findings not seen before, sets aside those that the file already had when someone else left it. */
export async function disown(visit: Visit, { file, others, bench, readAs }: Judged, findings: readonly Traced[]) {
  const own = new Set(file.findings?.map(({ fingerprint }) => fingerprint));
  const disowned = new Set(file.disowned);
  const isNew = ({ fingerprint }: Traced) => !own.has(fingerprint) && !disowned.has(fingerprint);
  const inherited = file.inherited && findings.some(isNew) ? visit.cache.get<Content>(file.inherited) : undefined;
  if (inherited !== undefined) {
    const isAsLeft = inherited === visit.content(file.path);
    const theirs = isAsLeft ? findings : (await judge(await readAs(inherited), others, bench)).findings;
    // Touching a file is a finding of its own under some rules, whoever else has touched it.
    const isOfContent = ({ rule }: Traced) =>
      bench.checks.some((check) => check.rule === rule && check.needs.length > 0);
    for (const finding of theirs) if (isAsLeft || isOfContent(finding)) disowned.add(finding.fingerprint);
  }
  file.disowned = [...disowned].filter((fingerprint) => !own.has(fingerprint));
}

/** Records a verdict as the file's open findings, less those that are waived or someone else's. */
export function keepOwn(file: Tracked, { findings, evidence, dependsOnOthers }: FileVerdict): void {
  const found = new Set(findings.map(({ fingerprint }) => fingerprint));
  const unknowns = evidence.filter(({ state }) => state === 'unknown');
  const disowned = new Set(file.disowned?.filter((fingerprint) => unknowns.length > 0 || found.has(fingerprint)));
  // What could not be checked stays as it was.
  const undecided = (file.findings ?? []).filter(
    ({ rule, fingerprint }) => !found.has(fingerprint) && unknowns.some((unknown) => unknown.rule === rule),
  );
  const open = [...findings.filter(({ fingerprint, waived }) => !waived && !disowned.has(fingerprint)), ...undecided];

  file.findings = open.length > 0 ? open : undefined;
  file.disowned = disowned.size > 0 ? [...disowned] : undefined;
  // A syntax finding already says why nothing else is known.
  file.unknown = open.some(({ rule }) => rule === 'syntax') ? undefined : unknowns[0]?.reason;
  file.dependent = dependsOnOthers || undefined;
  file.pending = undefined;
  file.committed = undefined;
}
