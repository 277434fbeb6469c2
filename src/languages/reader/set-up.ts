import type { Assertion, Test } from '../../core/facts/tests.ts';
import type { TestSyntax } from './shapes.ts';

const CHECKING_NAME = /assert|expect|check|verif|valid|should|compare|^_?(?:test|run|ensure)/i;

type Claimed = Pick<Assertion, 'claim' | 'negated' | 'expected' | 'subject' | 'written' | 'onError'>;

/** Whether a helper of this name prepares for a test, rather than checking for it. */
export const isSetUpName = (name: string) => !CHECKING_NAME.test(name);

const isNoError = ({ claim, negated, expected, onError }: Claimed) =>
  Boolean(onError) && claim === 'equal' && expected === 'null' && !negated;

/** Whether it only says that a step went well: no error, some value, or Go's `ok`. */
function saysItWentWell(claimed: Claimed): boolean {
  const { claim, negated, expected, subject, onError } = claimed;
  if (claim === 'equal' && expected === 'null') return negated !== Boolean(onError);
  return subject.endsWith(')[1]') && !negated && (claim === 'truthy' || expected === 'true');
}

export function isSetUpGuard(claimed: Claimed, inSetUp: boolean, { arranges }: TestSyntax): boolean {
  return isNoError(claimed) && (inSetUp || Boolean(arranges?.test(claimed.subject)));
}

export function markPreconditions({ assertions }: Test): void {
  const lastCheck = assertions.findLastIndex((each) => !each.incidental && !saysItWentWell(each));
  for (const earlier of assertions.slice(0, Math.max(0, lastCheck))) earlier.isPrecondition = saysItWentWell(earlier);
}
