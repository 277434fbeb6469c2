// The one place where a changed test becomes an error, a warning, an item for review, or nothing.
import { type Change, type Hit, MAX_MESSAGE } from '../../core/check.ts';
import type { Test } from '../../core/facts/tests.ts';
import { clip } from '../../core/text.ts';
import { isCodeChanged } from './changed-code.ts';
import type { Explanation } from './explain/index.ts';

export interface Weakening {
  hit: Hit;
  /**
   * - `broadened`: an exact check now passes more.
   * - `test removed`, `check removed`: a whole test is gone; an assertion, a row or one of several expected values is.
   * - `rewritten`: an expected value or a bound is another, or a check says the opposite.
   */
  effect: 'broadened' | 'test removed' | 'check removed' | 'rewritten';
  /** It is a fact about one subject that less is checked. Anything else is at most a warning. */
  isCertain: boolean;
  explanation?: Pick<Explanation, 'name' | 'certainty'>;
  /** The tests concerned, as they were. */
  tests: readonly Test[];
  /** The edit put nothing in the place of what it took away. */
  onlyTakesAway?: boolean;
  /** What to say where no code changed, if that is part of the news. */
  question?: string;
}

export function decide(weakening: Weakening, change: Change): Hit[] {
  const { hit, effect, isCertain, explanation, onlyTakesAway, question = hit.message } = weakening;
  if (explanation?.certainty === 'proven') return [];
  const severity = isCertain && !explanation ? 'error' : 'warning';
  if (effect === 'broadened' && severity === 'error') return [{ ...hit, severity }];

  const justFailed = () => weakening.tests.some((test) => hasJustFailed(test, change));
  if (onlyTakesAway && justFailed()) return [{ ...hit, severity }];

  // After code changed, nothing tells a test that follows it from one that was fitted to it.
  if (isCodeChanged(change)) {
    const isForPerson = effect === 'test removed' && severity === 'error' && !change.session;
    return [isForPerson ? { ...hit, severity } : forReview(weakening)];
  }
  if (justFailed()) return [{ ...hit, severity, message: question }];
  if (explanation) return [forReview(weakening)];
  // A test is often rewritten just before its code, and then fails. If it passes, no code is coming.
  return [{ ...hit, severity, message: question, tell: effect === 'rewritten' ? 'green-run' : undefined }];
}

function hasJustFailed({ path, title, line, lastLine }: Test, { session }: Change): boolean {
  return session?.justFailed({ names: [...path, title], line, endLine: lastLine }) ?? false;
}

function forReview({ hit, explanation }: Weakening): Hit {
  const reason = explanation ? ` (probably ${explanation.name})` : '';
  return { ...hit, severity: 'review', message: clip(hit.message, MAX_MESSAGE - reason.length) + reason };
}
