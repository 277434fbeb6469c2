import { constants, getPriority, setPriority } from 'node:os';
import { EVIDENCE_RULES } from '../contract/checks/evidence.ts';
import { currentPolicy } from '../contract/load-policy.ts';
import type { Finding } from '../core/check.ts';
import { messageOf } from '../core/errors.ts';
import { clip } from '../core/text.ts';
import { workTree } from '../engine/whole-change.ts';
import { fingerprintsOf } from '../protocol/fingerprint.ts';
import { takeVerifyNews, type VerifyStanding, verifyFile, verifyStanding } from '../workspace/background-verify.ts';
import { addVerification, runOf } from '../workspace/evidence.ts';
import { readOwn, writeOwn } from '../workspace/files.ts';
import { sessionWork } from '../workspace/follow-head.ts';
import { exclusively } from '../workspace/lock.ts';
import type { Repo } from '../workspace/repo.ts';
import { appendRecords, readSessionLog } from '../workspace/sessions.ts';
import { takeSnapshot } from '../workspace/snapshot.ts';
import { verifyContext } from './context.ts';
import { DEFAULT_OPTIONS } from './options.ts';
import { verify } from './verify.ts';

const POLL_MS = 500;
const MAX_MESSAGE = 160;

interface Found extends VerifyStanding {
  /** The rules whose rows came to no verdict. */
  undecided: readonly string[];
}

/** Verifies what the agent has changed in a session, if it has added to that since the last run. The hook starts it, and goes. */
export async function verifyTurn(repo: Repo, session: string): Promise<number> {
  const records = readSessionLog(repo, session)?.records ?? [];
  const changes = records.flatMap((record) =>
    record.kind === 'change' && record.by === 'agent' && record.root === repo.root ? record.path : [],
  );
  if (!takeOver(repo, session, changes.length)) return 0;

  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const paths = [...new Set(changes)];
  const found = await findingsIn(repo, session, paths).catch((error) => ({
    findings: [],
    notices: [messageOf(error)],
    undecided: EVIDENCE_RULES.map(({ rule }) => rule),
  }));
  await exclusively([repo], async () => leaveNews(repo, session, found));
  return 0;
}

/** The run of an earlier turn sees that its place is taken, and ends itself: by now its process id may be another's. */
function takeOver(repo: Repo, session: string, changes: number): boolean {
  const path = verifyFile(repo, session, 'count');
  if (changes <= Number(readOwn(path) ?? 0)) return false;
  writeOwn(path, String(changes));
  setInterval(() => readOwn(path) !== String(changes) && process.exit(), POLL_MS).unref();
  return true;
}

async function findingsIn(repo: Repo, session: string, paths: readonly string[]): Promise<Found> {
  const [snapshot, policy, { baseline }] = await Promise.all([
    takeSnapshot(repo),
    currentPolicy(repo),
    sessionWork(repo, session),
  ]);
  const change = { paths, before: baseline.read, after: workTree(repo) };
  const context = await verifyContext({ repo, policy, options: DEFAULT_OPTIONS, snapshot }, change);
  const { report, verification, isStale } = await verify(context, { base: baseline.commit, change });
  addVerification(repo, verification);
  const run = runOf(verification);
  if (run)
    appendRecords(repo, session, [{ kind: 'run', command: 'vigia verify', ...run, at: Date.now(), root: repo.root }]);

  // The agent may be half way through its next change by now.
  const wasOpen = fingerprintsOf(verifyStanding(repo, session).findings);
  const open = report.findings.filter(
    (finding) => !finding.waived && (!isStale(finding) || wasOpen.has(finding.fingerprint)),
  );
  return {
    findings: open.map((finding) => ({ ...finding, message: clip(finding.message, MAX_MESSAGE) })),
    undecided: report.gates.flatMap(({ rule, state }) => (rule && state === 'unknown' ? rule : [])),
    notices: report.verdict === 'error' ? report.unchecked.slice(0, 1).map(({ reason }) => reason) : [],
  };
}

/** News that nobody has taken yet is overtaken by this. */
function leaveNews(repo: Repo, session: string, found: Found): void {
  const standing = verifyStanding(repo, session);
  const untaken = takeVerifyNews(repo, session);
  const unheard = fingerprintsOf(untaken?.findings ?? []);
  const told = standing.findings.filter(({ fingerprint }) => !unheard.has(fingerprint));
  const [isTold, isOpen] = [fingerprintsOf(told), fingerprintsOf(found.findings)];
  const notices = found.notices.filter((notice) => !standing.notices.includes(notice));
  // What a run could not look at has not been repaired.
  const gone = told.filter(({ fingerprint }) => !isOpen.has(fingerprint));
  const isBlind = ({ rule }: Finding) => found.undecided.includes(rule);
  const news = {
    findings: found.findings.filter(({ fingerprint }) => !isTold.has(fingerprint)),
    resolved: (untaken?.resolved ?? 0) + gone.filter((finding) => !isBlind(finding)).length,
    notices: [...(untaken?.notices ?? []), ...notices.map((notice) => `verify could not run everything: ${notice}`)],
  };
  const findings = [...found.findings, ...gone.filter(isBlind)];
  writeOwn(
    verifyFile(repo, session, 'standing'),
    JSON.stringify({ findings, notices: [...standing.notices, ...notices] }),
  );
  if (news.findings.length + news.resolved + news.notices.length > 0)
    writeOwn(verifyFile(repo, session, 'news'), JSON.stringify(news));
}
