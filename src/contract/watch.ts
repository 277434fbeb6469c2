import type { Finding } from '../core/check.ts';
import { matchesAny } from '../core/globs.ts';
import { CONFIG_FILE, type Policy } from '../core/policy.ts';
import { hash } from '../core/text.ts';
import { safeMessage } from '../protocol/quote.ts';
import { guardOff } from './checks/guard-off.ts';
import { ACCEPT_TRAILER } from './config/trailers.ts';
import type { ContractInput, ContractMemory, ContractResult, Tampering } from './hook/memory.ts';
import { beginTurn, resumeTurn, type Watched, watchConfig, watchTask, watchTrailers } from './hook/tampering.ts';
import { approvalOf } from './load-policy.ts';

export type { ContractInput, ContractMemory, ContractResult, RepoEvent } from './hook/memory.ts';
export { isContractMemory } from './hook/memory.ts';

/** The contract's part in every hook event. `memory` is left as it is: the result has the next one. */
export async function applyContract(input: ContractInput, memory: ContractMemory): Promise<ContractResult> {
  const earlier = memory.policy && memory.tampering && { policy: memory.policy, tampering: memory.tampering };
  const unseen = input.interrupts && earlier ? await unseenLoosenings(input, earlier) : [];
  const now = input.personsTurn ? await beginTurn(input, earlier) : await continueTurn(input, earlier);
  const { policy, tampering } = now;

  const { approval, events, enforce } = policy.config;
  const hasNotices = approval || events.length > 0;
  const notices = hasNotices
    ? (await import('./hook/notices.ts')).noticesFor(input, policy, memory.notices)
    : undefined;
  const mayDeny = enforce && input.event.kind.startsWith('before-');
  return {
    memory: { policy, tampering, notices: notices?.memory ?? memory.notices },
    policy,
    findings: [
      ...tampering.config.loosenings.map((message) => guardOffFinding(CONFIG_FILE, message)),
      ...tampering.task.loosenings.map((message) => guardOffFinding('task', message)),
      ...acceptancesIn(tampering).map((message) => guardOffFinding('commit', message)),
    ],
    notes: notices?.notes ?? [],
    person: [...warningsForPerson(input, unseen, earlier, now), ...(notices?.person ?? [])],
    denial: mayDeny ? await (await import('./hook/enforce.ts')).denialFor(input, policy) : undefined,
  };
}

function warningsForPerson(input: ContractInput, unseen: string[], earlier: Watched | undefined, now: Watched) {
  const { problem, excused } = now.tampering;
  const warnings: string[] = [];
  if (unseen.length > 0) warnings.push(`the contract was loosened since your last prompt: ${unseen.join('; ')}`);
  if (problem && problem !== earlier?.tampering.problem) {
    warnings.push(`${problem} — until that is mended, the default rules run`);
  }
  if (!earlier && excused?.length) {
    warnings.push(`${CONFIG_FILE} is looser than at HEAD (${excused[0]}); that counts from your next prompt`);
  }
  const ended = !now.policy.task && earlier?.policy.task;
  if (ended && now.policy.config.enforce && !input.personsTurn) {
    warnings.push(`the agent ended the task, so its scope is no longer enforced: ${ended.goal}`);
  }
  return warnings;
}

async function unseenLoosenings(input: ContractInput, earlier: Watched): Promise<string[]> {
  const looseningsIn = (each: Tampering) => [
    ...each.config.loosenings,
    ...each.task.loosenings,
    ...acceptancesIn(each),
  ];
  const seen = looseningsIn(earlier.tampering);
  const { tampering } = await continueTurn(input, earlier);
  return looseningsIn(tampering).filter((message) => !seen.includes(message));
}

function acceptancesIn({ trailers = [] }: Tampering): string[] {
  return trailers.map((trailer) => `a finding accepted with "${ACCEPT_TRAILER}: ${trailer}"`);
}

async function continueTurn(input: ContractInput, earlier: Watched | undefined): Promise<Watched> {
  const start = earlier ? { ...earlier, policy: await refreshed(input, earlier.policy) } : await resumeTurn(input);
  return watchTrailers(input, watchTask(input, await watchConfig(input, start)));
}

/** The rules are frozen for the turn, but not the specs that they refer to. */
async function refreshed({ repo, event, paths }: ContractInput, policy: Policy): Promise<Policy> {
  const { config } = policy;
  const edited = event.kind === 'after-edit' ? paths : [];
  const specs = config.approval?.specs ?? [];
  const mayTouchSpecs = !('edits' in event) || edited.some((path) => matchesAny(specs, path));
  const approval = mayTouchSpecs ? await approvalOf(repo, config) : policy.approval;
  return approval === policy.approval ? policy : { ...policy, approval };
}

function guardOffFinding(file: string, text: string): Finding {
  const { rule, kind, severity } = guardOff;
  return { rule, kind, severity, file, line: 1, message: safeMessage(text), fingerprint: hash(text), waived: null };
}
