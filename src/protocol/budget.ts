import type { Finding } from '../core/check.ts';
import { groupBy } from '../core/collections.ts';
import type { ModelText } from '../core/event.ts';
import { clip, plural } from '../core/text.ts';
import { traitsOf } from '../detectors/rules.ts';
import type { News } from './delta.ts';
import { errorsFirst, findingLine } from './line.ts';
import { inert } from './quote.ts';

const MAX_LINES = 5;
const MAX_PER_FILE = 10;
const MAX_NOTE = 240;

/** On the first line, so that it costs none. The change may be just what the user asked for. */
const ADVICE = ' — unless the user asked for this, restore the test or tell them why';

interface Row {
  finding: Finding;
  /** How many findings the row stands for. */
  count: number;
}

/** What the model is told, in five lines at most. `cause` says what the findings came from, such as `shell`. */
export function compose({ findings, resolved }: News, cause: string, notes: readonly string[]): ModelText | undefined {
  const tail = [];
  if (resolved > 0) tail.push(`✓ ${resolved} resolved`);
  if (notes.length > 0) tail.push(clip(inert(notes.join('; ')), MAX_NOTE));
  if (findings.length === 0) return tail.length > 0 ? tagged(tail) : undefined;

  const rows = rowsOf(findings);
  const room = MAX_LINES - 1 - tail.length;
  const shown = rows.slice(0, rows.length > room ? room - 1 : room);
  const hidden = rows.slice(shown.length).reduce((sum, { count }) => sum + count, 0);
  return tagged([
    `${plural(findings.length, 'new finding')} (${inert(cause)})${findings.some(weakensTests) ? ADVICE : ''}`,
    ...shown.map(({ finding }) => findingLine(finding)),
    ...(hidden > 0 ? [`…and ${hidden} more (vigia list)`] : []),
    ...tail,
  ]);
}

export function denial(reason: string): ModelText {
  return tagged([clip(inert(reason), MAX_NOTE * 2)]);
}

function weakensTests(finding: Finding): boolean {
  return finding.severity === 'error' && traitsOf(finding).aboutTests === true;
}

function tagged(lines: readonly string[]): ModelText {
  return `[vigia] ${lines.join('\n')}` as ModelText;
}

function rowsOf(findings: readonly Finding[]): Row[] {
  const byFile = groupBy(findings.toSorted(errorsFirst), ({ file }) => file);
  const rows = [...byFile.values()].flatMap((group): Row[] => {
    const [worst] = group;
    if (!worst || group.length <= MAX_PER_FILE) return group.map((finding) => ({ finding, count: 1 }));
    const message = clip(`${group.length} findings in this file (vigia list), first: ${worst.message}`, 100);
    return [{ finding: { ...worst, message }, count: group.length }];
  });
  return rows.sort((a, b) => errorsFirst(a.finding, b.finding));
}
