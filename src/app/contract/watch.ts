import type { Finding } from '../../core/check.ts';
import type { HookEvent } from '../../core/event.ts';
import { DEFAULT_TERMS, type Terms } from '../../core/terms.ts';
import type { Repo } from '../../workspace/repo.ts';

/** What the contract remembers of a session. Plain data, which the hook stores. */
export interface ContractMemory {
  terms?: Terms;
}

/** Something that happened to the repository between turns. */
export interface RepoEvent {
  kind: 'commit' | 'branch';
  /** The commit's subject, or the branch's name. */
  name: string;
}

export interface Occasion {
  repo: Repo;
  event: HookEvent;
  /** The files that the event edits, as git spells them. */
  paths: readonly string[];
  /** Whether the person has had the floor since the last event. Only then are the terms read anew. */
  personsTurn: boolean;
  repoEvents: readonly RepoEvent[];
}

export interface ContractNews {
  terms: Terms;
  /** The open `guard-off` findings. The hook tells each once, to the model and to the person. */
  findings: Finding[];
  /** For the model, sharing one line of the budget. */
  notes: string[];
  person: string[];
  /** Why the tool call must not go ahead. */
  denial?: string;
}

/** The contract's part in every hook event. It updates `memory` in place. */
export async function watchContract(_occasion: Occasion, memory: ContractMemory): Promise<ContractNews> {
  return { terms: memory.terms ?? DEFAULT_TERMS, findings: [], notes: [], person: [] };
}
