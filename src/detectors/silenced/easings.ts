import type { Change, Check, Hit } from '../../core/check.ts';
import { groupBy, surplus } from '../../core/collections.ts';
import type { Easing } from '../../core/facts/tooling.ts';
import { plural } from '../../core/text.ts';
import { gist } from '../novelty.ts';
import { common } from './common.ts';

const forReview = { ...common, severity: 'review' } as const;

const any: Check<'easings'> = {
  ...forReview,
  kind: 'any',
  why: 'A value of type `any` hides a type error as well as a directive does.',
  fix: 'Give the real type, or `unknown` and a check.',
  needs: ['easings'],

  find(change) {
    const { added, removed } = differenceIn(change, 'any');
    const uses = added.length > removed.length ? added.filter((use) => use.isCode()) : [];
    return uses.length > removed.length ? oneHit(uses, (count) => `${plural(count, 'new use')} of any`) : [];
  },
};

const debugPrint: Check<'easings'> = {
  ...forReview,
  kind: 'debug-print',
  why: 'What was printed to find a fault tends to stay once the fault is found.',
  fix: "Remove it, or use the project's logger.",
  needs: ['easings'],

  find(change) {
    const { added, removed } = differenceIn(change, 'print');
    const neverPrinted = change.before.exists && !change.before.facts.easings.some(({ sort }) => sort === 'print');
    const prints = added.filter(({ isPlain }) => !isPlain || neverPrinted);
    return added.length > removed.length ? oneHit(prints, (count) => plural(count, 'new debug print')) : [];
  },
};

const timeout: Check<'easings'> = {
  ...forReview,
  kind: 'timeout',
  why: 'A longer timeout lets a test pass that has become slow, or that hangs now and then.',
  fix: 'Find out what takes the time.',
  needs: ['easings'],

  find(change) {
    const { added, removed } = differenceIn(change, 'timeout');
    const earlier = groupBy(removed, ({ limit }) => limit?.place);
    const raised = added.filter(({ limit }) => {
      const old = earlier.get(limit?.place)?.shift()?.limit;
      return old && limit && limit.amount > old.amount;
    });
    return oneHit(raised, (count) => `${plural(count, 'timeout')} raised`);
  },
};

export const easingChecks = [any, debugPrint, timeout];

function differenceIn({ before, after }: Change<'easings'>, wanted: Easing['sort']) {
  const now = after.facts.easings.filter(({ sort }) => sort === wanted);
  const old = now.length > 0 ? before.facts.easings.filter(({ sort }) => sort === wanted) : [];
  const keyOf = ({ text }: Easing) => gist(text);
  return { added: surplus(now, old, keyOf), removed: surplus(old, now, keyOf) };
}

/** One item for a file keeps the review list short. */
function oneHit(candidates: readonly Easing[], say: (count: number) => string): Hit[] {
  const easings = candidates.filter((easing) => easing.isCode());
  return easings
    .slice(0, 1)
    .map(({ line, text }) => ({ line, anchor: text, message: `${say(easings.length)}: ${text}` }));
}
