import { applyContract, type ContractResult, isContractMemory, type RepoEvent } from '../../contract/watch.ts';
import type { HookEvent } from '../../core/event.ts';
import { lazy } from '../../core/lazy.ts';
import { claimsOf } from '../../session/attribution/claims.ts';
import { baselineOf, type Movement, takesBackCommits } from '../../session/baseline/history-state.ts';
import type { Baseline } from '../../session/baseline/source.ts';
import { doubtFindings } from '../../session/changes/due.ts';
import { markNotFixed, type Session, type TrackedFiles } from '../../session/state.ts';
import { type BaselineFiles, baselineFiles } from '../../workspace/baseline.ts';
import { followHead } from '../../workspace/follow-head.ts';
import { sessionsSince } from '../../workspace/sessions.ts';
import type { Place } from './place.ts';

/** What the files are judged against in this event, and how that came about. */
export interface Grounds {
  baseline: Baseline;
  baselineFiles: BaselineFiles;
  movement: Movement;
  contract: ContractResult;
  betweenTurns: boolean;
  /** The other sessions' changes. */
  claims(): TrackedFiles;
}

/** Catches up with HEAD and the contract. */
export async function catchUp(place: Place, known: Session): Promise<{ session: Session; grounds: Grounds }> {
  const { repo, event, disk } = place;
  const isStart = event.kind === 'start' && !event.compacted;
  // A Stop with no turn before it follows a command that the person ran through the client.
  const betweenTurns = isStart || (known.turn === 'idle' && ['start', 'prompt', 'stop'].includes(event.kind));
  const personsTurn = betweenTurns || (event.kind === 'prompt' && !event.injected);
  const { history, movement } = await followHead(repo, known.history, place.texts, betweenTurns);
  const baseline = baselineOf(history);
  const files = baselineFiles(repo, place.cache, baseline);
  const claims = lazy(() => claimsOf([...sessionsSince(repo, known.surveyedAt ?? 0)], known));

  const hasArrived = movement.replacedFiles && !takesBackCommits(movement) && movement.from !== baseline.commit;
  const isOthersWork = async (path: string) =>
    claims().get(path)?.stamp === disk.stampOf(path) ||
    (hasArrived && (await files.read([path]))[0] === disk.contentOf(path));
  const memory = contractMemory(known);
  const repoEvents = mayHaveRunGit(event) ? [] : repoEventsIn(movement);
  const interrupts = personsTurn && !betweenTurns;
  const commits = movement.moves.flatMap(({ action, to }) => (to && action.startsWith('commit') ? to : []));
  const agentCommits = betweenTurns || !mayHaveRunGit(event) ? [] : commits;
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
  return { session, grounds: { baseline, baselineFiles: files, movement, contract, betweenTurns, claims } };
}

export function contractMemory({ contract }: Session) {
  return isContractMemory(contract) ? contract : {};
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
