// Old beside new: for one check, and for a whole file.
import { diffWordsWithSpace } from 'diff';
import { redact } from '../../core/secrets.ts';
import { clip, plural } from '../../core/text.ts';
import { type FileDiff, type Hunk, hunksOf } from '../diffs.ts';
import type { ChangedFile, Item } from '../model.ts';
import { type Content, html, type Markup } from './markup.ts';

/** A browser takes seconds to lay out more than these. */
const MAX_LINES = { file: 2000, page: 40_000 };
const MAX_LINE_LENGTH = 500;
const MAX_WORD_EDITS = 200;

export function sidesOf({ sides }: Pick<Item, 'sides'>): Content {
  if (!sides) return undefined;
  const words = sides.after
    ? diffWordsWithSpace(sides.before, sides.after, { maxEditLength: MAX_WORD_EDITS })
    : undefined;
  const before = words?.map(({ value, added, removed }) => !added && (removed ? html`<del>${value}</del>` : value));
  const after = words?.map(({ value, added, removed }) => !removed && (added ? html`<ins>${value}</ins>` : value));
  return html`<div class="sides">
<div class="old"><span>Was</span><code>${before ?? sides.before}</code></div>
<div class="${sides.after ? 'new' : 'gone'}"><span>Now</span>${sides.after ? html`<code>${after ?? sides.after}</code>` : html`<i>removed</i>`}</div>
</div>`;
}

export function sizeOf({ added, removed }: ChangedFile): Markup {
  return html`<span class="size"><span class="plus">+${added}</span> <span class="minus">−${removed}</span></span>`;
}

export function fileDiffs(files: readonly ChangedFile[], diffs: readonly FileDiff[]): Markup[] {
  const byPath = new Map(diffs.map((diff) => [diff.path, diff]));
  let room = MAX_LINES.page;
  return files.map((file, index) => {
    const { before = '', after = '' } = byPath.get(file.path) ?? {};
    // The page gets passed around.
    const rows = hunksOf(redact(before), redact(after)).flatMap(rowsOf);
    const shown = rows.slice(0, Math.min(room, MAX_LINES.file));
    room -= shown.length;
    return html`<details><summary><code class="path">${file.path}</code>
${file.status !== 'modified' && html`<span class="tag">${file.status}</span>`}${sizeOf(file)}</summary>
<div id="file-${index}" class="diff">${shown}
${rows.length > shown.length && html`<p>${plural(rows.length - shown.length, 'more line')} not shown.</p>`}
${rows.length === 0 && html`<p>No lines to show.</p>`}</div></details>`;
  });
}

function rowsOf({ oldStart, newStart, lines }: Hunk): Markup[] {
  let [oldLine, newLine] = [oldStart, newStart];
  const row = (kind: string, old: Content, now: Content, sign: string, line: string) =>
    html`<div class="${kind}"><i>${old}</i><i>${now}</i><b>${sign}</b><code>${clip(line.slice(1), MAX_LINE_LENGTH)}</code></div>`;
  const rows = lines.map((line) => {
    if (line.startsWith('-')) return row('old', oldLine++, '', '−', line);
    if (line.startsWith('+')) return row('new', '', newLine++, '+', line);
    return line.startsWith(' ') ? row('same', oldLine++, newLine++, '', line) : row('gap', '', '', '', line);
  });
  return newStart > 1 ? [row('gap', '', '⋯', '', ''), ...rows] : rows;
}
