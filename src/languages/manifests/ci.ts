import type { Invocation, RunnerSetup } from '../../core/facts/tooling.ts';
import { invocationsIn } from '../../runners/commands.ts';
import { setting } from '../../runners/setting.ts';
import { markerFaults } from '../code/markers.ts';
import type { Language, Source } from '../language.ts';
import type { Entry } from './formats/entry.ts';
import { yamlEntries } from './formats/yaml.ts';

/** GitHub Actions, GitLab and CircleCI. */
const COMMAND = /^(?:run|script|command)$/;
/** Steps that are known to run no tests. */
const SET_UP = /^actions\/|setup|cache|checkout|upload|codecov|harden/;
/** What lets everything below it fail or be skipped, whatever the circumstances. */
const IGNORES_FAILURE: Record<string, RegExp> = {
  'continue-on-error': /^(?:true|\$\{\{ *true *\}\})$/,
  allow_failure: /^true$/,
  if: /^(?:\$\{\{ *)?false(?: *\}\}| &&.*)?$/,
  when: /^(?:never|manual)$/,
};

export const ci: Language = { facts: { syntaxFaults: markerFaults, runner } };

function runner(source: Source): RunnerSetup {
  const entries = yamlEntries(source);
  const switches = entries.filter(({ keys, value }) => {
    const key = keys.at(-1) ?? '';
    return Object.hasOwn(IGNORES_FAILURE, key) && IGNORES_FAILURE[key]?.test(value);
  });
  const steps = entries.flatMap((entry) => {
    const inherited = switches
      .filter(({ keys }) => keys.slice(0, -1).every((key, depth) => entry.keys[depth] === key))
      .map(({ keys, value, line }) => setting('ignore-failure', keys.at(-1) ?? '', value, line));
    return invocationsOf(entry).map((step) => ({ ...step, settings: [...step.settings, ...inherited] }));
  });
  return { settings: [], steps, pipelines: '.github/workflows/' };
}

function invocationsOf({ keys, value, line }: Entry): Invocation[] {
  const owner = (keys[0] === 'jobs' ? keys[1] : keys[0]) ?? '';
  const key = keys.at(-1) ?? '';
  if (COMMAND.test(key)) return invocationsIn({ text: value, owner, line, stopsOnFailure: true });
  const delegates = key === 'uses' && !SET_UP.test(value);
  return delegates ? [{ owner, command: value.replace(/@.*/, ''), line, settings: [] }] : [];
}
