// What every format says in the same words. None of it holds text from the repository.
import { plural } from '../core/text.ts';
import { traitsOf } from '../detectors/rules.ts';
import type { ChangedFile, Item, Review, Runs } from './model.ts';

export const TITLES = {
  first: 'Read first',
  findings: 'Open findings',
  fixed: 'Told, then fixed',
  tests: 'Tests that changed with the code',
  runs: 'Test runs',
  rest: 'Also for review',
  drift: 'Drift',
};

export const OUTCOMES = { passed: 'passed', failed: 'failed', unknown: 'had no readable verdict' };

export function isChangedTest(item: Item): boolean {
  return Boolean(traitsOf(item).aboutTests);
}

export function sizeOf({ added, removed }: Pick<ChangedFile, 'added' | 'removed'>): string {
  return `+${added} −${removed}`;
}

export function extentOf({ session, turns, files }: Review): string {
  const total = (side: 'added' | 'removed') => files.reduce((sum, file) => sum + file[side], 0);
  const size = sizeOf({ added: total('added'), removed: total('removed') });
  const changed = files.length > 0 ? `${plural(files.length, 'file')} changed (${size})` : 'no files changed';
  return session ? `${plural(turns.length, 'turn')}, ${changed}` : changed;
}

export function openFindingsOf({ findings, unchecked }: Review): string {
  const open = findings.filter(({ waived }) => !waived);
  const errors = open.filter(({ severity }) => severity === 'error').length;
  const parts = [
    errors > 0 ? plural(errors, 'error') : [],
    open.length > errors ? plural(open.length - errors, 'warning') : [],
    unchecked.length > 0 ? `${plural(unchecked.length, 'file')} not checked` : [],
  ].flat();
  return parts.join(', ') || 'No open findings';
}

export function tallyOf({ passed, failed, unknown }: Runs): string {
  const counts = Object.entries({ passed, failed, unknown }).filter(([, count]) => count > 0);
  const parts = counts.map(([verdict, count]) => `${count} ${verdict}`);
  return `${plural(passed + failed + unknown, 'run')}: ${parts.join(', ')}`;
}

export function lastRunOf({ last, changedSince }: Runs): string {
  if (!last) return 'No test run was seen.';
  const since =
    changedSince.length > 0 ? `${plural(changedSince.length, 'file')} changed after it` : 'No code changed after it';
  return `The last run ${OUTCOMES[last.verdict]}, in turn ${last.turn}. ${since}.`;
}

export function verifiedOf({ verified }: Review): string[] {
  const rows = Object.entries(verified ?? {}).map(([name, state]) => `${name} ${state.replace('_', ' ')}`);
  return rows.length > 0 ? [`Verified on the files as they are: ${rows.join(', ')}.`] : [];
}
