import type { Repo } from '../../workspace/repo.ts';
import { type Spec, specFrom } from '../compare/asked/spec.ts';
import { flagsOf } from '../compare/find-flags.ts';
import { type CachedFlags, type Flag, isCachedFlags } from '../compare/flag.ts';
import type { Turn } from '../compare/turns.ts';
import { partsOf, readStored, stampOfStored, storedRecords, writeStored } from './journal.ts';
import { readTurns } from './read-session.ts';

/**
 * A session's flags, before the person's word on them. A turn that is over is compared only once.
 * `known` are its turns, where the caller has read them.
 */
export async function sessionFlags(repo: Repo, key: string, known?: Turn[]): Promise<Flag[]> {
  const parts = partsOf(repo, key);
  const stamp = stampOfStored(repo, parts);
  const [last] = storedRecords(repo, `${key}.flags`, isCachedFlags);
  if (last?.stamp === stamp) return last.flags;

  const since = last?.settledUntil ?? 0;
  const turns = known ?? (await readTurns(repo, parts, since));
  const first = turns[0]?.prompt.at ?? since;
  const settled = last?.flags.filter(({ at }) => Date.parse(at) >= first && Date.parse(at) < since) ?? [];
  const unsettled = turns.filter(({ prompt }) => prompt.at >= since);
  const flags = [...settled, ...flagsOf(unsettled, specReader(repo))];
  const cached: CachedFlags = {
    stamp,
    flags,
    settledUntil: turns.findLast(({ overlaps }) => !overlaps)?.prompt.at ?? 0,
  };
  writeStored(repo, `${key}.flags`, JSON.stringify(cached));
  return flags;
}

function specReader(repo: Repo): (turn: Turn) => Spec | undefined {
  const specs = new Map<string, Spec | undefined>();
  return ({ prompt: { spec } }) => {
    if (spec && !specs.has(spec.copy)) {
      const text = readStored(repo, spec.copy);
      specs.set(spec.copy, text?.trim() ? specFrom(spec.path, text) : undefined);
    }
    return spec && specs.get(spec.copy);
  };
}
