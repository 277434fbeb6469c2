import type { Change, Check, Hit } from '../../core/check.ts';
import type { Invocation } from '../../core/facts/tooling.ts';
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
    const ignored = pairs.flatMap(([old, now]): Hit | [] => {
      const setting = canFail(old) && whatIgnores(now);
      if (!setting) return [];
      const how = `${setting.name} ${setting.value}`.trim();
      return {
        line: setting.line,
        anchor: `${now.command} ${how}`,
        message: `${now.command} can no longer fail: ${how}`,
      };
    });
    const hits = [
      ...ignored,
      ...(added.length > 0 ? [] : lost.filter(canFail).flatMap((old) => lostCheck(old, change))),
    ];
    return hits.filter((hit) => hit === hits.find(({ line }) => line === hit.line));
  },
};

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
