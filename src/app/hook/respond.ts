import { join } from 'node:path';
import type { HookEvent, Reply, Sighting } from '../../core/event.ts';
import { baseName } from '../../core/text.ts';
import { compose, denial } from '../../protocol/budget.ts';
import { type Listener, settle, takeNews } from '../../protocol/delta.ts';
import { openCache } from '../../workspace/cache.ts';
import { type Content, readContent } from '../../workspace/files.ts';
import type { Repo } from '../../workspace/repo.ts';
import type { LogEntry } from '../../workspace/store.ts';
import { watchContract } from '../contract/watch.ts';
import type { Scene } from '../observer/witness.ts';
import { examine } from './examine.ts';
import { followHead } from './history.ts';
import { wordToPerson } from './person.ts';
import { newSession, openFindings, type Session, type State } from './state.ts';
import { claimEdits, surveyEdits, surveyTree } from './survey.ts';
import { displace, type Visit } from './visit.ts';

export interface Response {
  reply: Reply;
  scene: Scene;
  tally: Partial<LogEntry>;
}

const MAX_SUBAGENTS = 50;

/** Decides what one event has to say, and updates `state` to match. `paths` are the files that the event edits. */
export async function respond(repo: Repo, event: HookEvent, paths: string[], state: State): Promise<Response> {
  const session = sessionFor(state, event);
  if (event.kind === 'before-edit' || event.kind === 'before-build') return guard(repo, event, paths, session);

  // A Stop with no turn before it follows a command that the person ran through the client.
  const betweenTurns = session.idle && ['start', 'prompt', 'stop'].includes(event.kind);
  const personsTurn = betweenTurns || (event.kind === 'prompt' && !event.injected);
  const cache = openCache(repo);
  const isFirstLook = !session.history.head;
  if (isFirstLook) cache.prune();
  const { baseline, movement } = await followHead(repo, cache, session.history, betweenTurns);
  const earlierTerms = session.contract.terms;
  const contract = await watchContract(
    // After a shell command, what happened to the repository is taken to be the agent's own doing.
    {
      repo,
      event,
      paths,
      personsTurn,
      repoEvents: event.kind === 'shell' ? [] : movement.events,
    },
    session.contract,
  );
  const { terms } = contract;
  const files = new Map(session.files.map((file) => [file.path, file]));
  const earlierStamps = new Map(session.files.map(({ path, stamp }) => [path, stamp]));
  const visit: Visit = {
    repo,
    event,
    state,
    session,
    files,
    earlierStamps,
    terms,
    cache,
    baseline,
    movement,
    content: reader(repo),
  };

  const before = openFindings(session);
  const termsChanged = earlierTerms !== terms && JSON.stringify(earlierTerms) !== JSON.stringify(terms);
  for (const file of movement.displaced || termsChanged ? session.files : []) {
    displace(file);
    if (file.findings) file.pending = true;
  }
  const author = !betweenTurns ? 'agent' : isFirstLook ? 'found' : 'idle';
  const sightings = await (event.kind === 'after-edit' ? surveyEdits(visit, paths) : surveyTree(visit, author));
  const { lingering, timeouts, notes } = await examine(visit, paths);
  claimEdits(visit, paths);
  session.files = [...files.values()];
  session.guardOff = contract.findings;
  if (personsTurn) for (const finding of before) finding.displaced ??= finding.rule === 'guard-off' || undefined;
  if (event.kind !== 'start') session.idle = event.kind === 'stop' && event.idle;

  const open = openFindings(session);
  const fixed = settle(session.listeners, before, open, lingering);
  const news = event.kind === 'stop' ? undefined : takeNews(listenerFor(session, event, sightings), open);
  const model = news && compose(news, causeOf(event, paths), contract.notes);
  const person = wordToPerson(session, event, contract.person);
  return {
    reply: { model, person },
    scene: { repo, event, terms, sightings, filesWithFindings: [...new Set(before.map(({ file }) => file))] },
    tally: {
      told: news?.findings.length,
      fixed,
      timeouts,
      chars: model?.length,
      notes: [...notes, ...contract.person],
    },
  };
}

/** Before a tool runs there is nothing to look at: only the contract has a say. */
async function guard(repo: Repo, event: HookEvent, paths: string[], session: Session): Promise<Response> {
  const contract = await watchContract({ repo, event, paths, personsTurn: false, repoEvents: [] }, session.contract);
  const deny = contract.denial === undefined ? undefined : denial(contract.denial);
  const model = compose({ findings: [], resolved: 0 }, '', contract.notes);
  return {
    reply: { deny, model, person: wordToPerson(session, event, contract.person) },
    scene: { repo, event, terms: contract.terms, sightings: [], filesWithFindings: [] },
    tally: { chars: (deny ?? model)?.length, notes: contract.person },
  };
}

/** Makes the event's session the latest. One that starts or resumes begins afresh. */
function sessionFor(state: State, event: HookEvent): Session {
  const known = state.sessions.find(({ id }) => id === event.session);
  const begins = event.kind === 'start' && !event.compacted;
  const session = known && !begins ? known : newSession(event.session, begins || event.kind === 'prompt');
  state.sessions = [...state.sessions.filter((other) => other !== known), session];
  return session;
}

function listenerFor(session: Session, event: HookEvent, sightings: readonly Sighting[]): Listener {
  const { agent } = event;
  let listener = session.listeners.find((candidate) => candidate.agent === agent);
  if (!listener) {
    listener = { agent, told: [], repaired: [], files: [] };
    session.listeners.push(listener);
    if (session.listeners.length > MAX_SUBAGENTS) session.listeners.splice(1, 1);
  }
  const touched = sightings.filter(({ by }) => by === 'agent').map(({ path }) => path);
  listener.files &&= [...new Set([...listener.files, ...touched])];
  // Compaction has taken what it was told out of its context.
  if (event.kind === 'start') listener.told = [];
  return listener;
}

function causeOf({ kind }: HookEvent, paths: readonly string[]): string {
  if (kind === 'after-edit') return `edit: ${paths.length === 1 ? paths.map(baseName) : `${paths.length} files`}`;
  return kind === 'shell' ? 'shell' : kind === 'handback' ? 'subagent' : 'earlier';
}

function reader(repo: Repo): Visit['content'] {
  const contents = new Map<string, Content>();
  return (path) => {
    if (!contents.has(path)) contents.set(path, readContent(join(repo.root, path)));
    return contents.get(path) ?? null;
  };
}
