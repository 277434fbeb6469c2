// Reads what a review is made of: the judged change, the session's log, and the observer's records.
import { relative } from 'node:path';
import { judgeBranch } from '../contract/audit/audit.ts';
import { currentPolicy } from '../contract/load-policy.ts';
import type { Finding } from '../core/check.ts';
import { firstIndex } from '../core/collections.ts';
import { UserError } from '../core/errors.ts';
import type { Policy } from '../core/policy.ts';
import { oneLine } from '../core/text.ts';
import type { FileVerdict } from '../engine/judge.ts';
import { judgeSession } from '../engine/whole-session.ts';
import { type StoryTurn, sessionStory } from '../observer/session-story.ts';
import { buildReport, type Report } from '../report/index.ts';
import { currentVerifications } from '../workspace/evidence.ts';
import { findRepo, type Repo } from '../workspace/repo.ts';
import { readSessionLog } from '../workspace/sessions.ts';
import { diffsOf, type FileDiff, kindOf } from './diffs.ts';
import type { Item, Review, Turn } from './model.ts';
import { rankFiles } from './ranking.ts';
import { settledIn } from './settled.ts';
import { fixedOf, runsOf, turnsOf } from './timeline.ts';

export interface Gathered {
  review: Review;
  diffs: FileDiff[];
}

type Story = Pick<Review, 'session' | 'turns' | 'runs' | 'verified' | 'drift'>;

export async function reviewOfBranch(repo: Repo, revision: string): Promise<Gathered> {
  const { report: judged, change, policy, verdicts: read } = await judgeBranch(repo, revision);
  const { verified, verdicts: run } = await keptEvidence(repo);
  const verdicts = [...read, ...run];
  const report = buildReport({ base: judged.base ?? undefined, verdicts, policy, notes: judged.notes });
  return gathered(report, verdicts, await diffsOf(repo, change, policy), {
    verified,
    session: null,
    turns: [],
    runs: null,
    drift: [],
  });
}

/** How much to add of what the observer knows, which is for the person alone. */
export type Observed = 'nothing' | 'flags' | 'flags and words';

export async function reviewOfSession(repo: Repo, id: string | undefined, wanted: Observed): Promise<Gathered> {
  const log = readSessionLog(repo, id);
  if (!log) {
    const missing = id === undefined ? 'no session has been seen here' : `no session starts with '${oneLine(id)}'`;
    throw new UserError(`${missing}; --base REV reviews a branch`);
  }
  const policy = await currentPolicy(repo);
  const trees = workTreesOf(repo, log.records);
  const parts = await Promise.all(trees.map((tree) => judgeTree(tree, policy, log.id)));
  const { verified, verdicts: run } = await keptEvidence(repo);
  const verdicts = [...parts.flatMap((part) => part.verdicts), ...run];
  const report = buildReport({ base: parts[0]?.base, verdicts, policy });

  const prefixes = new Map(trees.map((tree) => [tree.repo.root, tree.prefix]));
  const turns = turnsOf(log.records, {
    kindOf: (path) => kindOf(path, policy),
    nameOf: (root, path) => (prefixes.get(root) ?? '') + path,
  });
  const observed =
    wanted === 'nothing' ? { turns: [], flags: [] } : await sessionStory(repo, log.id, wanted === 'flags and words');
  addWords(turns, observed.turns);
  const drift = observed.flags.map(({ id, kind, sentence, changes }) => ({
    id,
    kind,
    sentence,
    files: changes.map(({ file }) => file),
  }));

  const timeAt = (index: number) => new Date(log.records.at(index)?.at ?? 0).toISOString();
  const session = { id: log.id, startedAt: timeAt(0), endedAt: timeAt(-1) };
  const diffs = parts.flatMap((part) => part.diffs);
  const changedSinceEnd = diffs.filter(
    ({ modifiedAt, kind }) => kind !== 'other' && modifiedAt > Date.parse(session.endedAt),
  );
  const runs = runsOf(
    turns,
    changedSinceEnd.map(({ path }) => path),
  );
  return gathered(report, verdicts, diffs, { session, turns, runs, verified, drift });
}

/** What `vigia verify` has shown of the files as they are now. One that tried for a proof has the most to say. */
async function keptEvidence(repo: Repo) {
  const all = await currentVerifications(repo);
  const fullest = all.find(({ states }) => states.proof) ?? all[0];
  const verdictOf = (finding: Finding) => ({ path: finding.file, findings: [finding], evidence: [] });
  return { verified: fullest?.states ?? null, verdicts: fullest?.findings.map(verdictOf) ?? [] };
}

interface WorkTree {
  repo: Repo;
  /** The way from the current work tree to this one. */
  prefix: string;
}

/** Those that the session worked in. What it did in one that is gone has been merged, or is gone too. */
function workTreesOf(current: Repo, records: readonly { root: string }[]): WorkTree[] {
  return [...new Set(records.map(({ root }) => root))].flatMap((root) => {
    const repo = findRepo(root);
    if (repo?.root !== root || repo.commonDir !== current.commonDir) return [];
    return { repo, prefix: root === current.root ? '' : `${relative(current.root, root).replaceAll('\\', '/')}/` };
  });
}

async function judgeTree({ repo, prefix }: WorkTree, policy: Policy, id: string) {
  const { base, verdicts, change } = await judgeSession(repo, policy, { id, settledIn });
  const placed = (verdict: FileVerdict): FileVerdict => ({
    ...verdict,
    path: prefix + verdict.path,
    findings: verdict.findings.map((finding) => ({ ...finding, file: prefix + finding.file })),
  });
  const diffs = (await diffsOf(repo, change, policy)).map((diff) => ({ ...diff, path: prefix + diff.path }));
  return { base, verdicts: verdicts.map(placed), diffs };
}

/** One event writes both records of a prompt, a moment apart, so the nearest turn is its own. */
function addWords(turns: readonly Turn[], observed: readonly StoryTurn[]): void {
  const starts = turns.map(({ at }) => Date.parse(at));
  const halfwayToNext = (index: number) => ((starts[index] ?? 0) + (starts[index + 1] ?? Infinity)) / 2;
  for (const { at, prompt, reply } of observed) {
    const turn = turns[firstIndex(turns.length, (index) => at < halfwayToNext(index))];
    if (!turn) continue;
    turn.prompt ??= prompt;
    turn.reply = reply;
  }
}

function gathered(
  report: Report,
  verdicts: readonly Pick<FileVerdict, 'findings'>[],
  diffs: FileDiff[],
  story: Story,
): Gathered {
  const { session, turns, runs, verified, drift } = story;
  const { schema, verdict, base, unchecked } = report;
  // A report leaves out the two sides of a changed check.
  const keyOf = ({ file, fingerprint }: Item) => `${fingerprint} ${file}`;
  const sides = new Map(verdicts.flatMap((each) => each.findings).map((finding) => [keyOf(finding), finding.sides]));
  const withSides = <T extends Item>(item: T): T => ({ ...item, sides: sides.get(keyOf(item)) });
  const [findings, review] = [report.findings.map(withSides), report.review.map(withSides)];
  const files = rankFiles(diffs, { findings, unchecked, review, turns, drift });
  const fixed = fixedOf(turns);
  return {
    review: { schema, verdict, base, session, files, findings, unchecked, fixed, review, runs, verified, drift, turns },
    diffs,
  };
}
