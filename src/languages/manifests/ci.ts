import type { Invocation, RunnerSetting, RunnerSetup } from '../../core/facts/tooling.ts';
import { CHECK_NAME } from '../../runners/checkers.ts';
import { checksIn, invocationsIn } from '../../runners/commands.ts';
import { setting } from '../../runners/setting.ts';
import { syntaxFaults } from '../data/yaml.ts';
import type { Language, Source } from '../language.ts';
import { timeoutsIn } from '../tooling/easings.ts';
import type { Entry } from './formats/entry.ts';
import { yamlEntries } from './formats/yaml.ts';

/** GitHub Actions, GitLab, CircleCI, Azure Pipelines and Task. */
const COMMAND = /^(?:run|script|command|bash|cmds?)$/;
/** Steps that are known to run no tests. */
const SET_UP = /^actions\/|setup|cache|checkout|upload|codecov|harden/;
/** What lets everything below it fail or be skipped, whatever the circumstances. */
const IGNORES_FAILURE =
  /^(?:(?:continue-on-error|continueOnError|allow_failure|ignore_error)=(?:true|\$\{\{ *true *\}\})|(?:if|condition|enabled)=(?:\$\{\{ *)?false(?: *\}\}| &&.*)?|when=(?:never|manual))$/;

export const ci: Language = { facts: { syntaxFaults, easings: timeoutsIn, runner } };

function runner(source: Source): RunnerSetup {
  const entries = yamlEntries(source);
  const switches = entries.filter(({ keys, value }) => IGNORES_FAILURE.test(`${keys.at(-1)}=${value}`));
  // GitHub sets it only where the shell is named.
  const hasPipefail = !source.path.startsWith('.github/') || /shell: *bash/.test(source.text);

  const parts = entries.map((entry) => {
    const { keys, value, line } = entry;
    const owner = (keys[0] === 'jobs' || keys[0] === 'tasks' ? keys[1] : keys[0]) ?? '';
    const key = keys.at(-1) ?? '';
    if (key === 'uses')
      return actionOf({ owner, command: value.replace(/@.*/, ''), line, settings: inheritedBy(entry, switches) });
    if (!COMMAND.test(key)) return { steps: [], checks: [] };
    const script = {
      text: value,
      owner,
      line,
      stopsOnFailure: true,
      hasPipefail,
      inherited: inheritedBy(entry, switches),
    };
    return { steps: invocationsIn(script), checks: checksIn(script) };
  });
  return {
    settings: [],
    steps: parts.flatMap(({ steps }) => steps),
    checks: parts.flatMap(({ checks }) => checks),
    runsFromRoot: true,
    pipelines: '.github/workflows/',
  };
}

function inheritedBy(entry: Entry, switches: readonly Entry[]): RunnerSetting[] {
  return switches
    .filter(({ keys }) => keys.slice(0, -1).every((key, depth) => entry.keys[depth] === key))
    .map(({ keys, value, line }) => setting('ignore-failure', keys.at(-1) ?? '', value, line));
}

function actionOf(step: Invocation): { steps: Invocation[]; checks: Invocation[] } {
  if (SET_UP.test(step.command)) return { steps: [], checks: [] };
  return { steps: [step], checks: CHECK_NAME.test(step.command) ? [{ ...step, runner: step.command }] : [] };
}
