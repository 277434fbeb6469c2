import type { Finding } from '../../core/check.ts';
import type { HookEvent } from '../../core/event.ts';
import type { Policy } from '../../core/policy.ts';
import type { Repo } from '../../workspace/repo.ts';

/** What the contract remembers of a session. Plain data, which the hook stores; a new session's is `{}`. */
export interface ContractMemory {
  /** Holds until the person's next prompt. It stays the same object for as long as nothing in it changes. */
  policy?: Policy;
  tampering?: Tampering;
  notices?: NoticeMemory;
}

/** What has been done to `vigia.json` and the task, or accepted in commits, since the person's last prompt. */
export interface Tampering {
  /** Of `vigia.json` at that prompt; missing if the configuration in force was not read from it. */
  stampAtPrompt?: string;
  /** Why the file is unusable. */
  problem?: string;
  /** Loosenings that may have been there before the turn. */
  excused?: string[];
  config: WatchedFile;
  task: WatchedFile;
  /** The `Vigia-Accept` trailers in the agent's commits. */
  trailers?: string[];
}

interface WatchedFile {
  /** Of the file at the last look. */
  stamp: string;
  loosenings: string[];
}

/** What a session has been told about the world around it. */
export interface NoticeMemory {
  posture?: HookEvent['posture'];
  /** The stamp of the gate failures that it knows. */
  failures?: string;
  /** Notes that wait for an event on which the main agent listens. */
  unsaid?: string[];
}

/** Something that happened to the repository between turns. */
export interface RepoEvent {
  kind: 'commit' | 'branch';
  /** The commit's subject, or the branch's name. */
  name: string;
}

export interface ContractInput {
  repo: Repo;
  event: HookEvent;
  /** The files that the event edits, as git spells them. */
  paths: readonly string[];
  /** Whether the person has spoken since the last event. Only then is the policy read anew. */
  personsTurn: boolean;
  /** The prompt came before the agent had stopped, so its last edits may not have been seen. */
  interrupts?: boolean;
  repoEvents: readonly RepoEvent[];
  /** The commits that this session's agent has made since the last event. */
  agentCommits?: readonly string[];
  /** Whether a file is as another session or a checkout left it. */
  isOthersWork?(path: string): Promise<boolean>;
}

export interface ContractResult {
  memory: ContractMemory;
  policy: Policy;
  /** The open `guard-off` findings. The hook tells each once, to the model and to the person. */
  findings: Finding[];
  /** For the model, sharing one line of the budget. */
  notes: string[];
  person: string[];
  /** Why the tool call must not go ahead. */
  denial?: string;
}

/** Whether stored data has the shape that the contract relies on. By hand, since it runs on every edit. */
export function isContractMemory(value: unknown): value is ContractMemory {
  if (typeof value !== 'object' || value === null) return false;
  const { policy, tampering, notices } = value as ContractMemory;
  if (!Array.isArray(notices?.unsaid ?? [])) return false;
  if (policy === undefined && tampering === undefined) return true;
  const { rules, ignore, tests, waivers, frozen, boundaries, gates, events } = policy?.config ?? {};
  const ofTask = policy?.task ? [policy.task.scope, policy.task.anchors] : [];
  const ofTampering = [
    tampering?.config?.loosenings,
    tampering?.task?.loosenings,
    tampering?.excused ?? [],
    tampering?.trailers ?? [],
  ];
  const lists = [ignore, tests, waivers, frozen, boundaries, gates, events, ...ofTask, ...ofTampering];
  return Boolean(rules) && lists.every(Array.isArray);
}
