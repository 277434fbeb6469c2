import { type Label, labelOf } from './labels.ts';
import type { Commit, Finding } from './replay.ts';

export type Verdict = Label['label'] | 'unlabelled';

/** A commit takes the first of these that one of its findings has: it is wrong only if nothing said of it is true. */
const VERDICTS: readonly Verdict[] = ['useful', 'intended', 'unlabelled', 'wrong'];

export interface Score {
  commits: number;
  /** The verdict on each commit that has a finding which counts. */
  verdicts: Verdict[];
  /** The commits with a wrong finding, whatever else they have. */
  partlyWrong: number;
  useful: number;
  /** The useful findings that are now neither a finding nor a review item. */
  missed: Label[];
}

export function score(
  commits: readonly Commit[],
  labels: readonly Label[],
  counts: (finding: Finding) => boolean,
): Score {
  const judged = commits.map(({ commit, findings }) =>
    findings.filter(counts).map((finding) => labelOf(labels, commit, finding)?.label ?? 'unlabelled'),
  );
  const useful = commits.flatMap((commit) =>
    labels.flatMap((label) =>
      label.label === 'useful' && commit.commit.startsWith(label.commit) ? { label, commit } : [],
    ),
  );
  return {
    commits: commits.length,
    verdicts: judged.flatMap((verdicts) => VERDICTS.find((verdict) => verdicts.includes(verdict)) ?? []),
    partlyWrong: judged.filter((verdicts) => verdicts.includes('wrong')).length,
    useful: useful.length,
    missed: useful.filter(({ label, commit }) => !isStillShown(label, commit)).map(({ label }) => label),
  };
}

/** Under any kind of its rule: what one release calls a removed test, another may call removed assertions. */
function isStillShown(label: Label, { findings, review = [] }: Commit): boolean {
  return [...findings, ...review].some(({ rule, file }) => file === label.file && label.finding.startsWith(`${rule}/`));
}

export function table(scores: ReadonlyMap<string, Score>): string {
  const head = ['Repository', 'Commits', 'Flagged', ...VERDICTS, 'Wrong share', 'Any wrong', 'Useful kept'];
  const rows = [...scores].map(([name, own]) => row(name, [own]));
  return [head, head.map(() => '---'), ...rows, row('All', [...scores.values()])]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}

function row(name: string, scores: readonly Score[]): (string | number)[] {
  const sum = (countOf: (score: Score) => number) => scores.reduce((total, each) => total + countOf(each), 0);
  const verdicts = scores.flatMap((each) => each.verdicts);
  const count = (wanted: Verdict) => verdicts.filter((verdict) => verdict === wanted).length;
  const useful = sum((each) => each.useful);
  return [
    name,
    sum((each) => each.commits),
    verdicts.length,
    ...VERDICTS.map(count),
    verdicts.length > 0 ? `${((100 * count('wrong')) / verdicts.length).toFixed(1)}%` : '-',
    sum((each) => each.partlyWrong),
    `${useful - sum((each) => each.missed.length)}/${useful}`,
  ];
}
