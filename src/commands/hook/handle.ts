import { relative, sep } from 'node:path';
import type { HookEvent, Reply } from '../../core/event.ts';
import { recordEvent, storageNotice } from '../../observer/records/record-event.ts';
import { compose, denial } from '../../protocol/budget.ts';
import { fingerprintsOf } from '../../protocol/fingerprint.ts';
import { causeOf } from '../../session/reply/model.ts';
import { lineForPerson } from '../../session/reply/person.ts';
import { openFindings } from '../../session/state.ts';
import { appendLog } from '../../workspace/event-log.ts';
import { exclusively } from '../../workspace/lock.ts';
import { realPath } from '../../workspace/repo.ts';
import { openPlace } from './place.ts';
import { type Response, respond } from './respond.ts';
import { load, save, tallyOf } from './storage.ts';
import { workTreesOf } from './work-trees.ts';

/** Takes an event through each work tree that it concerns, and gives one reply for all. */
export async function handle(event: HookEvent, client: string, say: (reply: Reply) => void): Promise<void> {
  const trees = workTreesOf(event);
  const repos = trees.map(({ repo }) => repo);
  await exclusively(repos, async (canWrite) => {
    const responses: Response[] = [];
    for (const { repo, edits } of trees) {
      const siblings = responses.filter(({ place }) => place.repo.commonDir === repo.commonDir);
      const openElsewhere = fingerprintsOf(siblings.flatMap(({ state }) => openFindings(state.session)));
      const place = openPlace(repo, event, {
        edits,
        openElsewhere,
        leads: siblings.length === 0,
        canWrite: canWrite(repo),
      });
      responses.push(await respond(place, load(place)));
    }
    const reply = replyOf(event, responses);
    // Said before it is saved as said, so that being killed in between repeats a finding rather than loses it.
    say(reply);
    for (const response of responses) {
      await observe(response);
      save(response);
    }
    const [first] = responses;
    if (first) appendLog(first.place.repo, { event: event.kind, client, ...tallyOf(reply, responses) });
  });
}

function replyOf(event: HookEvent, responses: readonly Response[]): Reply {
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
  const policy = responses[0]?.contract?.policy;
  const aboutStorage = policy && storageNotice(event, policy);
  return {
    model: compose({ findings, resolved }, causeOf(event, edited), notes),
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
  const seen: HookEvent = leads ? event : { ...event, kind: 'handback' };
  await recordEvent({ repo, event: seen, policy: contract.policy, changes, filesWithFindings });
}
