import type { Invocation, RunnerSetup } from '../../core/facts/tooling.ts';
import { scriptRuns } from '../../runners/commands.ts';
import { setting } from '../../runners/setting.ts';
import { markerFaults } from '../code/markers.ts';
import type { Language, Source } from '../language.ts';

export const make: Language = { facts: { syntaxFaults: markerFaults, runner } };

function runner({ text }: Source): RunnerSetup {
  let owner = '';
  let nextLine = 1;
  const scripts = text.split(/(?<!\\)\n/).flatMap((content): Invocation[] => {
    const line = nextLine;
    nextLine += content.split('\n').length;
    const [, target, prerequisites = ''] = /^([\w./-]+)\s*:(?!=)([^#]*)/.exec(content) ?? [];
    owner = target ?? owner;
    // A target's prerequisites are runs of make.
    const steps = prerequisites.split(/\s+/).flatMap((name) => (name.includes('test') ? `make ${name}` : []));
    const [, flags = '', recipe] = /^\t([@+-]*)(.*)/s.exec(content) ?? [];
    const ignored = flags.includes('-') ? [setting('ignore-failure', 'a leading -', '', line)] : [];
    return (recipe ? [recipe.replace(/\$[({](GO|MAKE|PYTHON)[)}]/g, (_, tool) => tool.toLowerCase())] : steps)
      .flatMap((script) => scriptRuns({ text: script.replace(/\$\([^()]*\)/g, '$VALUE'), owner, line }))
      .map((run) => ({ ...run, settings: [...run.settings, ...ignored] }));
  });
  return { settings: [], scripts };
}
