import type { RunnerSetup } from '../../core/facts/tooling.ts';
import { scriptsOf } from '../../runners/commands.ts';
import { runnerNamed } from '../../runners/index.ts';
import type { Language, Source } from '../language.ts';
import { timeoutsIn } from '../tooling/easings.ts';
import { under } from './formats/entry.ts';
import { jsonEntries, syntaxFaults } from './formats/json.ts';
import { lintRulesIn } from './linters.ts';
import { packagesIn } from './npm-package.ts';
import { runnerSettings } from './settings.ts';

export const npm: Language = {
  facts: {
    syntaxFaults,
    lintRules: lintRulesIn(jsonEntries),
    easings: timeoutsIn,
    dependencies: (source) => packagesIn(jsonEntries(source)),
    runner,
  },
};

function runner(source: Source): RunnerSetup {
  const entries = jsonEntries(source);
  const tools = ['jest', 'mocha', 'ava', 'nyc', 'c8'];
  return {
    settings: tools.flatMap((tool) => runnerSettings(under(tool, entries), runnerNamed(tool))),
    ...scriptsOf(under('scripts', entries).map(({ path, value, line }) => ({ text: value, owner: path, line }))),
  };
}
