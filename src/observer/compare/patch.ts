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

/** A line's hash is its bytes, as one number, modulo this prime. */
const PRIME = 2_147_483_629;

/** Leaves the bytes to the engine: a loop over them would cost a new process more than all the rest of recording. */
export function hashLines(text: string): LineHashes {
  const bytes = Buffer.from(text);
  const [hex, modulus] = [bytes.toString('hex'), BigInt(PRIME)];
  let start = 0;
  const lines = bytes
    .toString('latin1')
    .split('\n')
    .map(({ length }) => {
      const digits = hex.slice(2 * start, 2 * (start + length));
      start += length + 1;
      return Number(BigInt(`0x1${digits}`) % modulus);
    });
  const whole = lines.reduce((sum, line) => (sum * 65_599 + line) % PRIME, 0);
  return { version: `${bytes.length}.${whole}`, lines };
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
