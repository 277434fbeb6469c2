import { UserError } from '../core/errors.ts';
import { setVerifiesAfterTurns, verifiesAfterTurns } from '../workspace/background-verify.ts';
import type { Repo } from '../workspace/repo.ts';
import type { Scope } from './places.ts';

/** Nothing where the person has not said, so that running `init` again keeps their choice. */
export function chosenVerify(values: { verify?: boolean; 'no-verify'?: boolean }, scope: Scope): boolean | undefined {
  if (values.verify && values['no-verify']) throw new UserError('choose one of --verify and --no-verify');
  if (values.verify && scope === 'shared') {
    throw new UserError(
      "--verify runs the project's code, so each person chooses it for themselves; leave out --shared",
    );
  }
  return values['no-verify'] ? false : values.verify;
}

/** Returns what to tell the person. No repository stands for all of theirs. */
export function setVerify(repos: readonly (Repo | undefined)[], isOn: boolean): string {
  for (const repo of repos) setVerifiesAfterTurns(repo, isOn);
  const where = repos.includes(undefined) ? ', in every repository that you open with an agent' : '';
  if (isOn) return `After each turn that changes code, the tests that it reaches will run in the background${where}.`;
  const isStillOn = repos.some((repo) => repo && verifiesAfterTurns(repo));
  return isStillOn
    ? 'Tests still run after turns; to stop that: vigia init --user --no-verify'
    : 'No tests will run after turns.';
}
