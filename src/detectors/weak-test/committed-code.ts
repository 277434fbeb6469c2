// A session may begin after the code changed, and only bring the tests up to date.
import type { Change } from '../../core/check.ts';
import { reachedAmong } from './changed-code.ts';
import { hasJustFailed } from './decide.ts';
import { remembered } from './match/matching.ts';
import type { Rewrite } from './match/values.ts';
import { textsIn } from './match/words.ts';
import { TELLING_CHARACTERS } from './thresholds.ts';

/**
 * Whether code that a committed expectation reaches was committed after it, and shows it to be out of date: its test had
 * just failed, or that code has the text that is now expected.
 */
export async function followsCommits({ tests, assertions }: Rewrite, change: Change): Promise<boolean> {
  const hasFailed = hasJustFailed(tests.before, change);
  const isNew = (text: string) => text.length >= TELLING_CHARACTERS && !assertions?.before.expected.includes(text);
  const newTexts = textsIn(assertions?.after.expected ?? '').filter(isNew);
  if (!hasFailed && newTexts.length === 0) return false;

  const { text, newerCode } = await historyOf(change);
  const { line, lastLine } = tests.before;
  // A test that the agent wrote or changed itself has no older code to follow.
  const isCommitted = linesOf(change.before.text)
    .slice(line - 1, lastLine)
    .every((each) => text.includes(each));
  if (!isCommitted || newerCode.size === 0) return false;
  return hasFailed || (await change.project.filesWith(...newTexts)).some(({ path }) => newerCode.has(path));
}

const linesOf = (text: string) => text.split(/\r?\n/);

const historyOf = remembered(async (change: Change) => {
  const { text = '', changedSince = [] } = (await change.session?.lastCommitted()) ?? {};
  return { text, newerCode: new Set(reachedAmong(changedSince, change)) };
});
