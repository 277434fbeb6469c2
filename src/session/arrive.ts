import { join } from 'node:path';
import { type ContractNews, watchContract } from '../contract/watch.ts';
import type { HookEvent } from '../core/event.ts';
import { openCache } from '../workspace/cache.ts';
import { type Content, readContent, stampOf } from '../workspace/files.ts';
import type { Repo } from '../workspace/repo.ts';
import { foreignClaim } from './claims.ts';
import { followHead } from './history.ts';
import { displace, type Visit } from './visit.ts';

type Arrival = Pick<Visit, 'repo' | 'event' | 'edited' | 'state' | 'session' | 'resumed'>;

/** Catches up with HEAD and the contract, which together decide what files are judged against. */
export async function arrive(arrival: Arrival): Promise<{ visit: Visit; contract: ContractNews }> {
  const { repo, event, edited, session } = arrival;
  // A Stop with no turn before it follows a command that the person ran through the client.
  const betweenTurns = session.idle && ['start', 'prompt', 'stop'].includes(event.kind);
  const personsTurn = betweenTurns || (event.kind === 'prompt' && !event.injected);
  const isFirstLook = !session.history.head;
  const content = reader(repo);
  const cache = openCache(repo);
  if (isFirstLook) cache.prune();
  const { baseline, movement } = await followHead(repo, cache, session.history, betweenTurns);

  const earlierPolicy = session.contract.policy;
  const repoEvents = movement.events.length > 0 && mayHaveRunGit(event) ? [] : movement.events;
  const isOthersWork = async (path: string) => {
    if (foreignClaim(arrival, { path, stamp: '' })?.stamp === stampOf(join(repo.root, path))) return true;
    const hasArrived = movement.displaced && !movement.reverted && movement.from !== session.history.head?.commit;
    return hasArrived && (await baseline.read([path]))[0] === content(path);
  };
  const input = {
    repo,
    event,
    paths: edited,
    personsTurn,
    interrupts: personsTurn && !betweenTurns,
    repoEvents,
    isOthersWork,
  };
  const contract = await watchContract(input, session.contract);
  const { policy } = contract;

  const policyChanged = earlierPolicy !== policy && JSON.stringify(earlierPolicy) !== JSON.stringify(policy);
  for (const file of movement.displaced || policyChanged ? session.files : []) {
    displace(file);
    if (file.findings) file.pending = true;
  }
  // A loosening that the person has had the chance to see is accepted, not repaired.
  if (personsTurn) displace({ findings: session.guardOff });

  const visit: Visit = {
    ...arrival,
    author: !betweenTurns ? 'agent' : isFirstLook ? 'found' : 'idle',
    files: new Map(session.files.map((file) => [file.path, file])),
    earlierStamps: new Map(session.files.map(({ path, stamp }) => [path, stamp])),
    policy,
    cache,
    baseline,
    movement,
    content,
  };
  return { visit, contract };
}

/** What happened to the repository during such a command is taken to be the agent's own doing. */
function mayHaveRunGit(event: HookEvent): boolean {
  const programs = /\b(?:git|gh|jj|make|just|npm|pnpm|yarn|npx|node|python3?|(?:ba|z)?sh)\b|\.\//;
  return event.kind === 'shell' && (event.command === undefined || programs.test(event.command));
}

function reader({ root }: Repo): Visit['content'] {
  const contents = new Map<string, Content>();
  return (path) => {
    if (!contents.has(path)) contents.set(path, readContent(join(root, path)));
    return contents.get(path) ?? null;
  };
}
