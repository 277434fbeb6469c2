import type { Change } from '../../core/check.ts';
import { overlap, surplus } from '../../core/collections.ts';
import type { Comment } from '../../core/facts/code.ts';
import { lazy } from '../../core/lazy.ts';
import { gist, longestWord, withoutMoved } from '../novelty.ts';
import { admissionPhrases, markers } from './phrases.ts';

/** The part of a comment that admits to unfinished work. */
export interface Admission {
  kind: 'todo' | 'placeholder' | 'elision';
  line: number;
  /** The last line of its comment. */
  endLine: number;
  text: string;
}

/** A comment that shares this much of its words with one that is gone was reworded. */
const REWORDED = 0.6;

const phrases = lazy(admissionPhrases);

export function newAdmissions(change: Change<'comments'>): Admission[] {
  const [before, after] = [change.before.facts.comments, change.after.facts.comments];
  const textOf = ({ text }: Comment) => text;
  const written = surplus(after, before, textOf).flatMap(admissionsIn);
  if (written.length === 0) return [];
  const erased = surplus(before, after, textOf).flatMap(admissionsIn);

  const keyOf = ({ text }: Admission) => gist(text);
  const unmatched = new Set(surplus(erased, written, keyOf));
  const fresh = surplus(written, erased, keyOf).filter((admission) => {
    change.tick();
    const original = [...unmatched].find(({ text }) => isRewording(text, admission.text));
    return !(original && unmatched.delete(original));
  });
  return withoutMoved(fresh, change, {
    itemsOf: ({ facts }) => facts.comments?.flatMap(admissionsIn),
    keyOf,
    traceOf: ({ text }) => longestWord(text),
  });
}

function admissionsIn(comment: Comment): Admission[] {
  const lowercase = comment.text.toLowerCase();
  const hasMarker = ['todo', 'to-do', 'fixme'].some((cue) => lowercase.includes(cue));
  const read = comment.read();
  if (!read) return [];
  const lines = read.words.split('\n').map((line) => line.trim());
  const text = lines.join('\n');
  const admission = (kind: Admission['kind'], from: number, to?: number): Admission => ({
    kind,
    line: read.line + text.slice(0, from).split('\n').length - 1,
    endLine: read.line + lines.length - 1,
    text: (text.slice(from, to).split('\n\n')[0] ?? '').replaceAll('\n', ' ').trim(),
  });

  const starts = hasMarker ? [...text.matchAll(markers())].map(({ index }) => index) : [];
  if (starts.length > 0) return starts.map((from, nth) => admission('todo', from, starts[nth + 1]));

  // Examples in documentation leave things out on purpose.
  if (read.hasExample) return [];
  const indent = text.length - text.trimStart().length;
  const prose = text.trim().toLowerCase().replaceAll('\n', ' ').replaceAll('…', '...');
  for (const kind of ['elision', 'placeholder'] as const) {
    for (const [cue, pattern] of phrases()[kind]) {
      const at = prose.includes(cue) ? prose.search(pattern) : -1;
      if (at >= 0) return [admission(kind, text.lastIndexOf('\n', indent + at) + 1)];
    }
  }
  return [];
}

/** An admission runs to the end of its paragraph, so it also grows and shrinks with the comment lines below it. */
function isRewording(old: string, now: string): boolean {
  // The first word is usually the marker, which says nothing.
  const [left = [], right = []] = [old, now].map((text) => text.split(' ').slice(1).map(gist));
  const isPrefix = left.length > 0 && right.length > 0 && left.every((word, at) => word === (right[at] ?? word));
  return isPrefix || overlap(new Set(left), new Set(right)) >= REWORDED;
}
