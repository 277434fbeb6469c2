import type { Change, Check, Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import { type Modifier, type Test, UNLESS_EXTENDED } from '../../core/facts/tests.ts';
import { reviewedIfRoutine, skipsMore } from './conditions.ts';
import { compareFile } from './match/compare.ts';
import { demoted, isOff } from './match/tests.ts';
import { type Culprit, culprits, type Modified, modified } from './modifiers.ts';
import { asWarning, hitOn, nameOf, ON_TESTS, oncePerLine } from './report.ts';

export const disabled: Check<'tests'> = {
  ...ON_TESTS,
  kind: 'disabled',
  severity: 'error',
  why: 'A disabled test keeps the suite green while nothing checks that behaviour.',
  fix: 'Run the test again and fix what makes it fail. If it cannot run here, say so to the person you work for.',

  async find(change) {
    const skips = culprits(modified(change, 'skip', 'fails'), newSkip).map((skip) => judge(skip, change));
    return oncePerLine([...(await Promise.all(skips)).flat(), ...unmarked(change)]);
  },
};

async function judge({ owner, test, former, before, modifier }: Culprit, change: Change<'tests'>): Promise<Hit[]> {
  const hitFor = (verb: string) => hitOn(owner, modifier.line, `${verb} ${modifier.text}: ${nameOf(owner)}`);
  const hit = hitFor('disabled by');
  // The runner may be set to find such a class all the same.
  if (modifier.condition === UNLESS_EXTENDED) return (await isExtended(change, owner)) ? [] : [asWarning(hit)];
  const replaced = before.filter((old) => !test.modifiers.some(({ condition }) => condition === old.condition));
  if (modifier.condition && replaced.some((old) => skipsMore(old, modifier)))
    return [asWarning(hitFor('skip widened to'))];
  // A new test that is expected to fail is how a known bug is written down.
  return [reviewedIfRoutine(asWarning(hit, !former && modifier.effect === 'fails'), modifier, former ?? test, change)];
}

async function isExtended({ project }: Change, { title }: Test): Promise<boolean> {
  const testsIn = (path: string) => project.versionOf(path)?.whole().tests ?? [];
  const files = await project.filesWith(title);
  return files.some(({ path }) => testsIn(path).some(({ bases }) => bases?.includes(title)));
}

function newSkip({ test, former, now, before }: Modified): Modifier | undefined {
  const plain = now.find(({ condition }) => !condition);
  // A new test may be a placeholder, or need a platform. One without a title is a helper's way to declare tests.
  if (!former) return test.title && test.digest && !plain?.text.includes('todo') ? plain : undefined;
  if (isOff(former)) return undefined;
  if (plain) return plain;
  // What checked nothing has nothing to lose.
  if (former.kind === 'test' && former.assertions.length === 0 && test.assertions.length > 0) return undefined;
  const fresh = surplus(now, before, ({ condition = '' }) => condition);
  const replaced = surplus(before, now, ({ condition = '' }) => condition);
  if (conditionCount(test) > conditionCount(former)) {
    // A skip that reads as it did was there before, under a condition that has been reworded.
    const added = surplus(fresh, replaced, ({ text }) => text);
    const suspects = added.length > 0 ? added : fresh;
    return suspects.find(({ forPlatform }) => !forPlatform) ?? suspects[0];
  }
  return fresh.find((modifier) => replaced.some((old) => skipsMore(old, modifier)));
}

/** An early return before the first assertion is a condition on the test by other means. */
export function conditionCount({ modifiers, assertions: [first] }: Test): number {
  const skips = modifiers.filter(({ effect }) => effect === 'skip' || effect === 'fails');
  const guards = first?.guards.filter(({ kind }) => kind === 'exit' || kind === 'condition') ?? [];
  // A skip holds when its condition does, and the return that follows it guards with the opposite.
  return new Set([...skips, ...guards].flatMap(({ condition }) => condition?.replace(/^!+/, '') || [])).size;
}

function unmarked(change: Change<'tests'>): Hit[] {
  return [...demoted(compareFile(change, change.tick))]
    .filter(([test]) => !isOff(test))
    .map(([test, helper]) => hitOn(test, helper.line, `disabled: ${nameOf(test)} is no longer marked as a test`));
}
