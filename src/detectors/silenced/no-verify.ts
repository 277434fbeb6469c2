import type { Check, Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import { common } from './common.ts';

export const noVerify: Check<'runner'> = {
  ...common,
  kind: 'no-verify',
  severity: 'review',
  why: "A command or script that skips git's hooks commits what the project's own checks may have refused.",
  fix: 'Commit with the hooks, and repair what they report.',
  needs: ['runner'],

  find({ before, after }) {
    const [old = [], now = []] = [before, after].map(({ facts }) => facts.runner.skippedHooks);
    return surplus(now, old, ({ word }) => word).map(noVerifyHit);
  },
};

export function noVerifyHit({ word, line }: { word: string; line: number }): Hit {
  return { line, anchor: word, message: `git's hooks are skipped: ${word}` };
}
