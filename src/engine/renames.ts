import { groupBy, overlap } from '../core/collections.ts';
import { baseName } from '../core/text.ts';
import { fileTypeOf } from '../languages/index.ts';
import type { Revision } from './parsed-change.ts';

const MIN_SIMILARITY = 0.5;
/** A line that more deleted files share than this, such as an import, says nothing about any of them. */
const MAX_SHARERS = 8;

/** Joins each deleted file with the added one that carries on its text, so that a moved file keeps its baseline. */
export function joinRenames(revisions: readonly Revision[]): Revision[] {
  const deleted = revisions.filter(({ before, after }) => after === null && typeof before === 'string');
  const added = revisions.filter(({ before, after }) => before === null && typeof after === 'string');
  if (deleted.length === 0 || added.length === 0) return [...revisions];

  const marked = deleted.map((file) => ({ file, marks: marksOf(file.path, file.before as string) }));
  const sharers = groupBy(
    marked.flatMap((entry) => [...entry.marks].map((mark) => ({ mark, entry }))),
    ({ mark }) => mark,
  );
  const candidates = added.flatMap((to) => {
    const marks = marksOf(to.path, to.after as string);
    const related = [...marks].flatMap((mark) => {
      const group = sharers.get(mark) ?? [];
      return group.length > MAX_SHARERS ? [] : group.map(({ entry }) => entry);
    });
    return [...new Set(related)]
      .filter(({ file }) => fileTypeOf(file.path)?.family === fileTypeOf(to.path)?.family)
      .map((entry) => ({ from: entry.file, to, similarity: overlap(entry.marks, marks) }))
      .filter(({ similarity }) => similarity >= MIN_SIMILARITY);
  });

  const joined = new Map<Revision, Revision[]>();
  for (const { from, to } of candidates.sort((a, b) => b.similarity - a.similarity)) {
    if (joined.has(from) || joined.has(to)) continue;
    joined.set(from, []).set(to, [{ ...from, path: to.path, after: to.after }]);
  }
  return revisions.flatMap((revision) => joined.get(revision) ?? revision);
}

/** A file's lines, whatever their formatting, and its name. */
function marksOf(path: string, text: string): Set<string> {
  const lines = text.replace(/[ \t'"`;,]+/g, '').split('\n');
  return new Set([`\n${baseName(path)}`, ...lines.filter((line) => line.length > 3)]);
}
