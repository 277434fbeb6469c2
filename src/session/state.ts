import { version } from '../../package.json';
import type { ContractMemory } from '../contract/watch.ts';
import type { Listener, OpenFinding } from '../protocol/delta.ts';
import type { Repo } from '../workspace/repo.ts';
import { readState, writeState } from '../workspace/store.ts';
import type { Recipe } from './baseline.ts';
import { type History, newHistory } from './history.ts';

/** A file as someone else left it. The findings that it had then are not the agent's. */
export interface Inheritance {
  /** To its text, in the cache. */
  key: string;
  stamp: string;
  /** Its baseline then, and HEAD if that held work of the agent's. */
  baselines: Recipe[];
  /** Fingerprints that are the agent's all the same: it had made them before, or has taken them out since. */
  adopted: string[];
}

/** A file that a session has seen differ from its baseline. */
export interface Tracked {
  path: string;
  /** As of the last look; empty for a deleted file. */
  stamp: string;
  /** Known only as part of the change around an edit: the next look at the tree takes it for changed. */
  unseen?: true;
  /** Changed, and not judged since. */
  pending?: true;
  ignored?: true;
  /** Known to be as in HEAD. */
  clean?: true;
  /** Its path in the baseline, if it was moved. */
  origin?: string;
  /** The agent's open findings. */
  findings?: OpenFinding[];
  /** Why some check could not run. */
  unknown?: string;
  /** Its stamp when Stop last tried again. */
  retried?: string;
  /** Its verdict rests on other files, and may change with them. */
  dependent?: true;
  /** Dependent, and some other file has changed since it was judged. */
  stale?: true;
  inherited?: Inheritance;
  /** Findings known to be someone else's. */
  disowned?: OpenFinding[];
  /** The cache holds earlier forms of its new tests; `unrun` if some have not met a shell command yet. */
  drafts?: 'unrun' | 'run';
  /** It has been back at its baseline since then. */
  undone?: true;
  /** HEAD before the agent committed it, if it has not been judged since. */
  committedOver?: string;
  /** Commits of the agent's against which later ones have these findings. */
  pins?: { commit: string; fingerprints?: string[] }[];
}

export interface Session {
  id: string;
  /** The agent has stopped and nothing of its own runs, so whatever changes now is the person's doing. */
  idle: boolean;
  /** Whether it has ever looked at the whole tree. */
  hasSurveyed?: true;
  history: History;
  files: Tracked[];
  /** Findings that belong to no file's verdict. */
  guardOff: OpenFinding[];
  /** The main agent first. */
  listeners: (Listener & { agent?: string })[];
  /** Fingerprints and unchecked paths that the person has been told of. */
  personKnows: string[];
  contract: ContractMemory;
}

/** The last change that any session's edit tool made to a file, so that the other sessions do not take it for theirs. */
export interface Claim {
  path: string;
  session: string;
  stamp: string;
  /** Set where the file had findings. */
  found?: { textHash: string; findings: OpenFinding[] };
}

export interface State {
  version: string;
  /** The latest last. */
  sessions: Session[];
  claims: Claim[];
}

const MAX_SESSIONS = 32;
const MAX_CLAIMS = 200;
/** Every event reads and writes the whole state, so old sessions make way before it gets slow. */
const MAX_CHARACTERS = 100_000;
const SESSIONS_ALWAYS_KEPT = 4;

export function emptyState(): State {
  return { version, sessions: [], claims: [] };
}

export function loadState(repo: Repo): State {
  const state = readState(repo) as Partial<State> | null | undefined;
  const isUsable = state?.version === version && Array.isArray(state.sessions) && Array.isArray(state.claims);
  return isUsable ? (state as State) : emptyState();
}

export function saveState(repo: Repo, state: State): void {
  const bounded = { ...state, sessions: state.sessions.slice(-MAX_SESSIONS), claims: state.claims.slice(-MAX_CLAIMS) };
  let json = JSON.stringify(bounded);
  while (json.length > MAX_CHARACTERS && bounded.sessions.length > SESSIONS_ALWAYS_KEPT) {
    bounded.sessions.shift();
    json = JSON.stringify(bounded);
  }
  writeState(repo, json);
}

export function newSession(id: string, idle: boolean): Session {
  return {
    id,
    idle,
    history: newHistory(),
    files: [],
    guardOff: [],
    listeners: [{ told: [], repaired: [] }],
    personKnows: [],
    contract: {},
  };
}

export function openFindings({ files, guardOff }: Pick<Session, 'files' | 'guardOff'>): OpenFinding[] {
  return [...files.flatMap(({ findings }) => findings ?? []), ...guardOff];
}
