import { relative, sep } from 'node:path';
import { type Client, type HookEvent, type Reply, reachesModel } from '../../core/event.ts';
import { traitsOf } from '../../detectors/rules.ts';
import { recordEvent, storageNotice } from '../../observer/records/record-event.ts';
import { isIndexStale } from '../../project/index-file.ts';
import { compose, denial } from '../../protocol/budget.ts';
import { fingerprintsOf } from '../../protocol/fingerprint.ts';
import { causeOf } from '../../session/reply/model.ts';
import { lineForPerson } from '../../session/reply/person.ts';
import { openFindings } from '../../session/state.ts';
import { takeVerifyNews } from '../../workspace/background-verify.ts';
import { appendLog } from '../../workspace/event-log.ts';
import { exclusively } from '../../workspace/lock.ts';
import { type Repo, realPath } from '../../workspace/repo.ts';
import { isStorageNoticeGiven } from '../../workspace/user-state.ts';
import { openPlace } from './place.ts';
import { type Response, respond } from './respond.ts';
import { load, save, tallyOf } from './storage.ts';
import { type WorkTreeEdits, workTreesOf } from './work-trees.ts';

/** What one event spends on the index. A large project's is finished over several. */
const INDEX_MS = 1000;

/** Takes an event through each work tree that it concerns, and gives one reply for all. */
export async function handle(event: HookEvent, client: Client, say: (reply: Reply) => void): Promise<void> {
  const trees = workTreesOf(event);
  const repos = trees.map(({ repo }) => repo);
  for (const repo of repos) await updateIndex(repo, event);
  const responses = await exclusively(repos, async (canWrite) => {
    const all = await respondInEach(trees, event, canWrite);
    const reply = replyOf(event, all, client);
    // Said before it is saved as said, so that being killed in between repeats a finding rather than loses it.
    say(reply);
    for (const response of all) save(response);
    if (repos[0]) appendLog(repos[0], { event: event.kind, client: client.name, ...tallyOf(reply, all) });
    return all;
  });
  for (const { place, state } of responses) {
    if (event.kind !== 'stop' || state.session.files.length === 0) continue;
    (await import('./verify-news.ts')).verifyAfterTurn(place.repo, event.session);
  }
  // Nobody's prompts are stored before they have been told so.
  if (client.showsPerson || isStorageNoticeGiven()) for (const response of responses) await observe(response);
}

/** The index of the project's functions is never built during an edit, nor under the lock. */
async function updateIndex(repo: Repo, { kind }: HookEvent): Promise<void> {
  const isDue = kind === 'start' || ((kind === 'stop' || kind === 'shell') && isIndexStale(repo));
  if (!isDue) return;
  const { refreshIndex } = await import('../../project/function-index.ts');
  // Without it, a check that needs it is unknown, and whatever ails git is told by the event itself.
  await refreshIndex({ ...repo, deadline: Date.now() + INDEX_MS }, { limitMs: INDEX_MS }).catch(() => undefined);
}

async function respondInEach(trees: readonly WorkTreeEdits[], event: HookEvent, canWrite: (repo: Repo) => boolean) {
  const responses: Response[] = [];
  for (const { repo, edits } of trees) {
    const siblings = responses.filter(({ place }) => place.repo.commonDir === repo.commonDir);
    const openElsewhere = fingerprintsOf(siblings.flatMap(({ state }) => openFindings(state.session)));
    const standing = { edits, openElsewhere, leads: siblings.length === 0, canWrite: canWrite(repo) };
    const place = openPlace(repo, event, standing);
    responses.push(withVerifyNews(await respond(place, load(place))));
  }
  return responses;
}

/** Adds what the run after an earlier turn has found, at an event whose reply the main agent hears. */
function withVerifyNews(response: Response): Response {
  const { repo, event } = response.place;
  const news = !event.agent && reachesModel(event) && takeVerifyNews(repo, event.session);
  if (!news) return response;
  const { news: own, notices } = response.reply;
  const all = { findings: [...own.findings, ...news.findings], resolved: own.resolved + news.resolved };
  return { ...response, reply: { news: all, notices: [...notices, ...news.notices] } };
}

function replyOf(event: HookEvent, responses: readonly Response[], client: Client): Reply {
  const findings = responses.flatMap((response) => {
    const folder = folderOf(response, responses);
    return response.reply.news.findings.map((finding) => ({ ...finding, file: folder + finding.file }));
  });
  const resolved = responses.reduce((sum, { reply }) => sum + reply.news.resolved, 0);
  const edited = responses.flatMap(({ place }) => place.edited);
  const notes = responses.flatMap(({ contract }) => contract?.notes ?? []);
  const denied = responses.find(({ contract }) => contract?.denial !== undefined)?.contract?.denial;
  const notices = responses.flatMap((response) => {
    const folder = folderOf(response, responses);
    const all = [...(response.contract?.person ?? []), ...response.reply.notices];
    return folder ? all.map((notice) => `in ${folder}: ${notice}`) : all;
  });
  const cause = findings.every((finding) => traitsOf(finding).needsRun) ? 'verify' : causeOf(event, edited);
  const policy = responses[0]?.contract?.policy;
  const aboutStorage = policy && client.showsPerson && storageNotice(event, policy);
  return {
    model: compose({ findings, resolved }, cause, notes),
    deny: denied === undefined ? undefined : denial(denied),
    person: lineForPerson(aboutStorage ? [...notices, aboutStorage] : notices),
  };
}

/** Paths are told from the root of the work tree that the event came from, or from the folder above them all. */
function folderOf({ place: { repo, event, edited } }: Response, [first]: readonly Response[]): string {
  const cwd = realPath(event.cwd);
  const isAbove = edited.length === 0 && first?.place.repo.root.startsWith(cwd + sep);
  const folder = relative(isAbove ? cwd : (first?.place.repo.root ?? cwd), repo.root);
  return folder && `${folder.replaceAll(sep, '/')}/`;
}

/** A repository's work trees share the observer's records, so only one of them records what was said. */
async function observe({ place: { repo, event, leads }, contract, changes, earlier }: Response): Promise<void> {
  if (!contract) return;
  const filesWithFindings = [
    ...new Set(
      openFindings(earlier.session)
        .filter(({ severity }) => severity !== 'review')
        .map(({ file }) => file),
    ),
  ];
  await recordEvent({ repo, event, policy: contract.policy, changes, filesWithFindings, onlyFiles: !leads });
}
