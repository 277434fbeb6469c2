import type { Finding } from '../core/check.ts';
import type { HookEvent } from '../core/event.ts';
import { matchesAny } from '../core/globs.ts';
import { CONFIG_FILE, type Policy } from '../core/policy.ts';
import { hash } from '../core/text.ts';
import { safeMessage } from '../protocol/quote.ts';
import type { Repo } from '../workspace/repo.ts';
import { guardOff } from './checks/guard-off.ts';
import { aliasesFor, approvalOf, policyOf } from './load-policy.ts';
import type { Awareness } from './news.ts';
import { beginTurn, resumeTurn, type Turn, watchConfig, watchTask } from './turn.ts';

/** What the contract remembers of a session. Plain data, which the hook stores. */
export interface ContractMemory extends Awareness {
  /** Stays the same object for as long as nothing in it changes. */
  policy?: Policy;
  turn?: Turn;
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
  /** Whether the person has had the floor since the last event. Only then is the policy read anew. */
  personsTurn: boolean;
  /** The prompt came before the agent had stopped, so its last deeds may not have been seen. */
  interrupts?: boolean;
  repoEvents: readonly RepoEvent[];
  /** Whether a file is as another session or a checkout left it. */
  isOthersWork?(path: string): Promise<boolean>;
}

export interface ContractNews {
  policy: Policy;
  /** The open `guard-off` findings. The hook tells each once, to the model and to the person. */
  findings: Finding[];
  /** For the model, sharing one line of the budget. */
  notes: string[];
  person: string[];
  /** Why the tool call must not go ahead. */
  denial?: string;
}

const MANIFEST = /(^|\/)(package|[tj]sconfig[^/]*)\.json$/;

/** The contract's part in every hook event. It updates `memory` in place. */
export async function watchContract(input: ContractInput, memory: ContractMemory): Promise<ContractNews> {
  const [earlier, earlierTask] = [memory.turn, memory.policy?.task];
  const unseen = input.interrupts ? await unseenBreaches(input, memory) : [];
  const { policy, turn } = await follow(input, memory);
  Object.assign(memory, { policy, turn });

  const findings = [
    ...turn.config.breaches.map((message) => breach(CONFIG_FILE, message)),
    ...turn.task.breaches.map((message) => breach('task', message)),
  ];
  const news: ContractNews = { policy, findings, notes: [], person: [] };
  if (unseen.length > 0) news.person.push(`the contract was loosened since your last prompt: ${unseen.join('; ')}`);
  if (turn.problem && turn.problem !== earlier?.problem) {
    news.person.push(`${turn.problem} — until that is mended, the default rules run`);
  }
  if (!earlier && turn.excused?.length) {
    news.person.push(`${CONFIG_FILE} is looser than at HEAD (${turn.excused[0]}); that counts from your next prompt`);
  }

  const { approval, events, enforce } = policy.config;
  if (enforce && earlierTask && !policy.task && !input.personsTurn) {
    news.person.push(`the agent ended the task, so its scope is no longer enforced: ${earlierTask.goal}`);
  }
  if (approval || events.length > 0) (await import('./news.ts')).addNews(input, memory, news);
  if (enforce && input.event.kind.startsWith('before-')) {
    news.denial = await (await import('./enforce.ts')).denialFor(input, policy);
  }
  return news;
}

async function unseenBreaches(input: ContractInput, memory: ContractMemory): Promise<string[]> {
  if (!memory.turn) return [];
  const breachesIn = ({ config, task }: Turn) => [...config.breaches, ...task.breaches];
  const seen = breachesIn(memory.turn);
  const { turn } = await follow({ ...input, personsTurn: false }, memory);
  return breachesIn(turn).filter((message) => !seen.includes(message));
}

async function follow(input: ContractInput, memory: ContractMemory): Promise<{ policy: Policy; turn: Turn }> {
  const { repo, event, paths, personsTurn } = input;
  let { policy, turn } = memory;
  if (personsTurn || !policy || !turn) {
    const begun = personsTurn
      ? await beginTurn(repo, event.session, policy && turn && { turn, config: policy.config })
      : await resumeTurn(repo, event.session, event.kind === 'after-edit' && paths.includes(CONFIG_FILE));
    turn = begun.turn;
    policy = await policyOf(repo, begun.agreed.config, begun.agreed.task);
    if (personsTurn) return { policy, turn };
  } else {
    policy = await refreshed(input, policy);
  }
  await watchConfig(repo, turn, policy.config, input.isOthersWork);
  const task = watchTask(repo, turn, policy.task);
  return { policy: task === policy.task ? policy : { ...policy, task }, turn };
}

/** The rules are frozen for the turn, but not the specs and aliases that they refer to. An ordinary edit alters neither. */
async function refreshed({ repo, event, paths }: ContractInput, policy: Policy): Promise<Policy> {
  const { config } = policy;
  const edited = event.kind === 'after-edit' ? paths : [];
  const specs = config.approval?.specs ?? [];
  const mayTouchSpecs = !('edits' in event) || edited.some((path) => matchesAny(specs, path));
  const approval = mayTouchSpecs ? await approvalOf(repo, config) : policy.approval;
  const aliases = edited.some((path) => definesAliases(policy, path)) ? await aliasesFor(repo, config) : policy.aliases;
  return approval === policy.approval && aliases === policy.aliases ? policy : { ...policy, approval, aliases };
}

function definesAliases({ config, aliases = [] }: Policy, path: string): boolean {
  if (!path.endsWith('.java')) return MANIFEST.test(path);
  const inItsPackage = path.replace(/[^/]+$/, '*.java');
  const isKnown = aliases.some(({ targets }) => targets.includes(inItsPackage));
  return !isKnown && config.boundaries.some(({ deny }) => matchesAny(deny, path));
}

function breach(file: string, text: string): Finding {
  const { rule, kind, severity } = guardOff;
  return { rule, kind, severity, file, line: 1, message: safeMessage(text), fingerprint: hash(text), waived: null };
}
