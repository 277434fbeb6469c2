import { join } from 'node:path';
import { openCache } from '../../workspace/cache.ts';
import { type Content, readContent } from '../../workspace/files.ts';
import type { Repo } from '../../workspace/repo.ts';
import { type ContractNews, watchContract } from '../contract/watch.ts';
import { followHead } from './history.ts';
import { displace, type Visit } from './visit.ts';

type Arrival = Pick<Visit, 'repo' | 'event' | 'edited' | 'state' | 'session'>;

/** Catches up with HEAD and the contract, which together decide what files are judged against. */
export async function arrive(arrival: Arrival): Promise<{ visit: Visit; contract: ContractNews }> {
  const { repo, event, edited, session } = arrival;
  // A Stop with no turn before it follows a command that the person ran through the client.
  const betweenTurns = session.idle && ['start', 'prompt', 'stop'].includes(event.kind);
  const personsTurn = betweenTurns || (event.kind === 'prompt' && !event.injected);
  const isFirstLook = !session.history.head;
  const cache = openCache(repo);
  if (isFirstLook) cache.prune();
  const { baseline, movement } = await followHead(repo, cache, session.history, betweenTurns);

  const earlierTerms = session.contract.terms;
  // After a shell command, what happened to the repository is taken to be the agent's own doing.
  const repoEvents = event.kind === 'shell' ? [] : movement.events;
  const contract = await watchContract({ repo, event, paths: edited, personsTurn, repoEvents }, session.contract);
  const { terms } = contract;

  const termsChanged = earlierTerms !== terms && JSON.stringify(earlierTerms) !== JSON.stringify(terms);
  for (const file of movement.displaced || termsChanged ? session.files : []) {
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
    terms,
    cache,
    baseline,
    movement,
    content: reader(repo),
  };
  return { visit, contract };
}

function reader({ root }: Repo): Visit['content'] {
  const contents = new Map<string, Content>();
  return (path) => {
    if (!contents.has(path)) contents.set(path, readContent(join(root, path)));
    return contents.get(path) ?? null;
  };
}
