import type { Change, Check, Hit } from '../../core/check.ts';
import type { Invocation, RunnerSetting } from '../../core/facts/tooling.ts';
import { wordsIn } from '../../core/words.ts';
import { canFail, pair, whatIgnores } from '../invocations.ts';
import { common } from './common.ts';

export const step: Check<'runner'> = {
  ...common,
  kind: 'step',
  why: 'A lint or type step that cannot fail still shows green, so nobody notices that it has stopped checking.',
  fix: 'Let the step fail again, and repair what it reports.',
  needs: ['runner'],

  find(change) {
    if (!change.after.exists) return [];
    const { pairs, lost, added } = pair(
      change.before.facts.runner.checks ?? [],
      change.after.facts.runner.checks ?? [],
    );
    const ignored = pairs.flatMap(([old, now]) => (canFail(old) ? weakening(old, now) : []));
    const hits = [
      ...ignored,
      ...(added.length > 0 ? [] : lost.filter(canFail).flatMap((old) => lostCheck(old, change))),
    ];
    return hits.filter((hit) => hit === hits.find(({ line }) => line === hit.line));
  },
};

function weakening(old: Invocation, now: Invocation): Hit[] {
  const allowed = old.settings.find(({ effect }) => effect === 'retries')?.amount ?? Number.POSITIVE_INFINITY;
  const isLooser = ({ effect, value, amount }: RunnerSetting) =>
    effect === 'skip'
      ? !old.settings.some((other) => wordsIn(value).every((word) => other.value.includes(word)))
      : amount > allowed;
  const ignoring = whatIgnores(now);
  const setting = ignoring ?? now.settings.find(isLooser);
  if (!setting) return [];
  const how = `${setting.name} ${setting.value}`.trim();
  const message = `${now.command} ${ignoring ? 'can no longer fail' : 'lets more through'}: ${how}`;
  return [{ line: setting.line, anchor: `${now.command} ${how}`, message }];
}

function lostCheck({ owner, command, line }: Invocation, change: Change<'runner'>): Hit[] {
  const { scripts = [], checks = [] } = change.after.facts.runner;
  const own = scripts.filter((script) => script.owner === owner);
  const [first] = own;
  if (first && own.every(({ doesNothing }) => doesNothing)) {
    return [{ line: first.line, anchor: command, message: `the ${owner} script checks nothing; it ran: ${command}` }];
  }
  const others = change.others().flatMap(({ after }) => after.facts.runner?.checks ?? []);
  if ([...checks, ...others].some((check) => check.command === command)) return [];
  return [{ line, anchor: command, message: `lint or type step removed: ${command}`, severity: 'review' }];
}
