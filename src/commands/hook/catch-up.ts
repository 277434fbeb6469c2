import { applyContract, type ContractResult, isContractMemory, type RepoEvent } from '../../contract/watch.ts';
import type { HookEvent } from '../../core/event.ts';
import { lazy } from '../../core/lazy.ts';
import { type Authorship, isBetweenTurns } from '../../session/attribution/authorship.ts';
import { claimsOf } from '../../session/attribution/claims.ts';
import { baselineOf, type Movement, takesBackCommits } from '../../session/baseline/history-state.ts';
import type { Baseline } from '../../session/baseline/source.ts';
import { doubtFindings } from '../../session/changes/due.ts';
import { markNotFixed, type Session, type TrackedFiles } from '../../session/state.ts';
import type { BaselineFiles } from '../../workspace/baseline.ts';
import { followHead } from '../../workspace/follow-head.ts';
import { sessionsSince } from '../../workspace/sessions.ts';
import { filesOf, type Place } from './place.ts';

/** What the files are judged against in this event, and how that came about. */
export interface Grounds {
  baseline: Baseline;
  baselineFiles: BaselineFiles;
  movement: Movement;
  contract: ContractResult;
  authorship: Authorship;
  agentCommits: string[];
  /** The other sessions' changes. */
  claims(): TrackedFiles;
}

/** Catches up with HEAD and the contract. */
export async function catchUp(
  place: Place,
  known: Session,
  authorship: Authorship,
): Promise<{ session: Session; grounds: Grounds }> {
  const { repo, event, disk } = place;
  const betweenTurns = isBetweenTurns(authorship);
  const personsTurn = betweenTurns || (event.kind === 'prompt' && !event.injected);
  const { history, movement } = await followHead(repo, known.history, {
    texts: place.texts,
    betweenTurns,
    id: known.id,
  });
  const baseline = baselineOf(history);
  const files = filesOf(place, baseline);
  const claims = lazy(() => claimsOf([...sessionsSince(repo, known.surveyedAt ?? 0)], known));

  const hasArrived = movement.replacedFiles && !takesBackCommits(movement) && movement.from !== baseline.commit;
  const isLeftOver = (path: string) =>
    authorship.kind === 'agent' && !place.edited.includes(path) && disk.changedAt(path) < authorship.since;
  const isOthersWork = async (path: string) =>
    isLeftOver(path) ||
    claims().get(path)?.stamp === disk.stampOf(path) ||
    (hasArrived && (await files.read([path]))[0] === disk.contentOf(path));
  const memory = contractMemory(known);
  const movedByAgent = mayHaveRunGit(event);
  const repoEvents = movedByAgent ? [] : repoEventsIn(movement);
  const agentCommits = movedByAgent && !betweenTurns ? commitsIn(movement) : [];
  const interrupts = personsTurn && !betweenTurns;
  const input = { repo, event, paths: place.edited, personsTurn, interrupts, repoEvents, agentCommits, isOthersWork };
  const contract = await applyContract(input, memory);

  const policyChanged =
    memory.policy !== contract.policy && JSON.stringify(memory.policy) !== JSON.stringify(contract.policy);
  const session = {
    ...known,
    history,
    contract: contract.memory,
    files: movement.replacedFiles || policyChanged ? known.files.map(doubtFindings) : known.files,
    // A loosening that the person has had the chance to see is accepted, not repaired.
    guardOff: personsTurn ? markNotFixed(known.guardOff) : known.guardOff,
  };
  return { session, grounds: { baseline, baselineFiles: files, movement, contract, authorship, agentCommits, claims } };
}

export function contractMemory({ contract }: Session) {
  return isContractMemory(contract) ? contract : {};
}

function commitsIn({ moves }: Movement): string[] {
  return moves.flatMap(({ action, to }) => (action.startsWith('commit') && to) || []);
}

function repoEventsIn({ moves }: Movement): RepoEvent[] {
  return moves.flatMap(({ action, detail }): RepoEvent[] => {
    if (action.startsWith('commit')) return [{ kind: 'commit', name: detail }];
    const [, left, entered] = /^moving from (\S+) to (\S+)$/.exec(detail) ?? [];
    return action === 'checkout' && entered && entered !== left ? [{ kind: 'branch', name: entered }] : [];
  });
}

/** What happened to the repository during such a command is taken to be the agent's own doing. */
function mayHaveRunGit(event: HookEvent): boolean {
  return (
    event.kind === 'shell' &&
    (event.command === undefined ||
      /\b(?:git|gh|jj|make|just|npm|pnpm|yarn|npx|node|python3?|(?:ba|z)?sh)\b|\.\//.test(event.command))
  );
}
