import { redact } from '../../core/secrets.ts';

// The hook has no time for a diff, and does not keep the text that a file had. It keeps a hash of each line, which is
// enough to tell the new lines from those that can be copied. Hunks are worked out when somebody looks.

/** New lines, or a run of the earlier text's lines as its start and length. */
export type Piece = string | [number, number];

export interface LineHashes {
  /** Names the text. */
  version: string;
  lines: number[];
}

const NEWLINE = 0x0a;
const [FNV_OFFSET, FNV_PRIME] = [0x811c9dc5 | 0, 0x01000193];

export function hashLines(text: string): LineHashes {
  const lines: number[] = [];
  let line = FNV_OFFSET;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit === NEWLINE) lines.push(line);
    line = unit === NEWLINE ? FNV_OFFSET : Math.imul(line ^ unit, FNV_PRIME);
  }
  lines.push(line);
  let whole = FNV_OFFSET;
  for (const hash of lines) whole = Math.imul(whole ^ hash ^ (whole >>> 15), FNV_PRIME);
  return { version: `${text.length}.${whole >>> 0}`, lines };
}

/** How to make `text`, whose hashes are `now`, from the text whose hashes are `earlier`. Credentials are left out. */
export function patchFrom(earlier: readonly number[], now: readonly number[], text: string): Piece[] {
  const { head, tail } = sameEnds(earlier, now);
  const places = new Map(earlier.slice(head, earlier.length - tail).map((hash, index) => [hash, head + index]));

  // A line of a private key is known only by the lines around it.
  const lines = (text.includes('PRIVATE KEY') ? redact(text) : text).split('\n', now.length - tail);
  const pieces: Piece[] = [[0, head]];
  for (let index = head; index < lines.length; index++) {
    const last = pieces.at(-1) ?? '';
    const place = places.get(now[index] ?? 0);
    if (typeof last !== 'string' && earlier[last[0] + last[1]] === now[index]) last[1]++;
    else if (place !== undefined) pieces.push([place, 1]);
    else if (typeof last === 'string') pieces[pieces.length - 1] = `${last}\n${lines[index]}`;
    else pieces.push(lines[index] ?? '');
  }
  pieces.push([earlier.length - tail, tail]);
  return pieces.map((piece) => (typeof piece === 'string' ? redact(piece) : piece));
}

export function applyPatch(earlier: readonly string[], pieces: readonly Piece[]): string[] {
  const runs = pieces.map((piece) =>
    typeof piece === 'string' ? piece.split('\n') : earlier.slice(piece[0], piece[0] + piece[1]),
  );
  return ([] as string[]).concat(...runs);
}

/** How many items two lists share at their start, and of the rest at their end. */
export function sameEnds<T>(a: readonly T[], b: readonly T[]): { head: number; tail: number } {
  const limit = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < limit && a[head] === b[head]) head++;
  while (head + tail < limit && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return { head, tail };
}
