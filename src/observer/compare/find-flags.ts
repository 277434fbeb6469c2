import { clip, hash, oneLine } from '../../core/text.ts';
import { requestOf, taskOf, typedIn } from './asked/request.ts';
import type { Spec } from './asked/spec.ts';
import { patchOf } from './changed/hunks.ts';
import { type Flag, type Observation, SEAMS } from './flag.ts';
import { betweenTurns } from './rules/between-turns.ts';
import { offSpec } from './rules/off-spec.ts';
import { unrelatedChange } from './rules/unrelated-change.ts';
import { unrelatedFile } from './rules/unrelated-file.ts';
import { unrequestedTests } from './rules/unrequested-tests.ts';
import type { Turn } from './turns.ts';

const QUOTE_LENGTH = 100;

/** A session's flags, oldest first. A turn is judged by what was known in it, so later work changes no flag. */
export function flagsOf(turns: readonly Turn[], specOf: (turn: Turn) => Spec | undefined): Flag[] {
  return turns.flatMap((turn, index) => {
    const spec = specOf(turn);
    const seen = [spec && offSpec(turn, spec), ...editsAgainstPrompt(turn), betweenTurns(turn, turns[index + 1], spec)];
    return seen.flatMap((observation) => (observation ? flagFor(turn, observation) : []));
  });
}

export function editsAgainstPrompt(turn: Turn): (Observation | undefined)[] {
  const request = turn.changes().length > 0 && requestOf(turn);
  if (!request) return [];
  const files = unrelatedFile(turn, request);
  const rest = turn.changes().filter((change) => !files?.changes.includes(change));
  return [unrequestedTests(turn, request), files, unrelatedChange(rest, request)];
}

function flagFor(turn: Turn, { kind, changes, remark, spec }: Observation): Flag {
  const { session, at } = turn.prompt;
  const task = kind === 'off-spec' ? turn : taskOf(turn);
  const [prompt, continues] =
    kind === 'between-turns' || task === turn ? [typedIn(task)] : [typedIn(turn), typedIn(task)];
  // A turn that strays further after its flag was tagged gets a new one. A prompt is off the spec only once.
  const paths = kind === 'off-spec' ? [] : changes.map(({ path }) => path);
  return {
    id: hash([session, at, turn.prompt.text, kind, ...paths].join('\0')).slice(0, 7),
    seam: SEAMS[kind],
    kind,
    session,
    at: new Date(at).toISOString(),
    prompt,
    continues,
    changes: changes.map(({ path, hunks }) => ({ file: path, patch: patchOf(hunks) })),
    spec,
    sentence: `You asked “${clip(oneLine(continues ?? prompt), QUOTE_LENGTH)}”; ${oneLine(remark)}.`,
    tag: null,
  };
}
