import { paint } from '../cli/terminal.ts';
import type { Finding } from '../core/check.ts';
import { plural } from '../core/text.ts';
import { errorsFirst, findingLine } from '../protocol/line.ts';

/** True and worth a look, but usually intended. It never counts towards a verdict. */
export type ReviewItem = Pick<Finding, 'rule' | 'kind' | 'file' | 'line' | 'message' | 'fingerprint'>;

const MAX_SHOWN = 10;

/** Takes the review list out of the findings, and sorts both. An item that is waived has had its look. */
export function splitReview(all: readonly Finding[]): { findings: Finding[]; review: ReviewItem[] } {
  // Only these keys are the report's: a finding may carry more, for the hook.
  const sorted = all.toSorted(errorsFirst).map(({ rule, kind, severity, file, line, message, fingerprint, waived }) => {
    return { rule, kind, severity, file, line, message, fingerprint, waived };
  });
  const review = sorted
    .filter(({ severity, waived }) => severity === 'review' && !waived)
    .map(({ severity, waived, ...item }) => item);
  return { findings: sorted.filter(({ severity }) => severity !== 'review'), review };
}

export function reviewLines(review: readonly ReviewItem[]): string[] {
  if (review.length === 0) return [];
  const items = review.slice(0, MAX_SHOWN).map((item) => `·${findingLine({ ...item, severity: 'review' }).slice(1)}`);
  const hidden = review.length - MAX_SHOWN;
  const rest = hidden > 0 ? [`· and ${plural(hidden, 'more item')}, in --format json`] : [];
  return ['For review:', ...items, ...rest].map((line) => paint('dim', line));
}
