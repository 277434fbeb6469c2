import { firstIndex } from './collections.ts';
import { lazy } from './lazy.ts';

/** Drops a BOM and unifies line ends, so that a file reads the same however it was saved. */
export function normalize(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

/** Makes text from a user's file safe to print: one line, with no control or direction characters. */
export function oneLine(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being removed
  return text.replace(/[\s\0-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069]+/g, ' ').trim();
}

/** Returns a function from an offset in `text` to its 1-based line. */
export function lineFinder(text: string): (offset: number) => number {
  const startsOf = lazy(() => lineStarts(text));
  return (offset) => {
    const starts = startsOf();
    return Math.max(
      1,
      firstIndex(starts.length, (index) => (starts[index] ?? 0) > offset),
    );
  };
}

function lineStarts(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

/** 64 bits for names and fingerprints, not for security: loading `node:crypto` costs more than checking a file. */
export function hash(text: string): string {
  let high = 0x811c9dc5;
  let low = text.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    high = Math.imul(high ^ unit, 0x01000193);
    low = Math.imul(((low << 13) | (low >>> 19)) ^ unit, 0x5bd1e995);
  }
  const hex = (lane: number) => (lane >>> 0).toString(16).padStart(8, '0');
  return hex(Math.imul(high ^ (low >>> 15), 0x85ebca6b)) + hex(low ^ (high >>> 16));
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

const HASH_SAMPLES = 500;

/** Tells texts apart well enough, at a cost that does not grow with them. */
export function sampledHash(text: string): string {
  const step = Math.ceil(text.length / HASH_SAMPLES);
  let sample = String(text.length);
  for (let at = 0; at < text.length; at += step) sample += text[at];
  return hash(sample);
}

/** Nothing for text that is missing or no JSON. */
export function parseJson(text: string | undefined): unknown {
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}
