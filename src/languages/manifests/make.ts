import type { RunnerSetup } from '../../core/facts/tooling.ts';
import { type Script, scriptsOf } from '../../runners/commands.ts';
import { setting } from '../../runners/setting.ts';
import { markerFaults } from '../code/markers.ts';
import type { Language, Source } from '../language.ts';
import { timeoutsIn } from '../tooling/easings.ts';

/** A Makefile or a justfile. */
export const make: Language = { facts: { syntaxFaults: markerFaults, easings: timeoutsIn, runner } };

function runner({ text }: Source): RunnerSetup {
  const ignoredTargets = /^\.IGNORE *:(.*)/m.exec(text)?.[1]?.trim();
  let owner = '';
  let nextLine = 1;
  const scripts = text.split(/(?<!\\)\n/).flatMap((content): Script[] => {
    const line = nextLine;
    nextLine += content.split('\n').length;
    const [, target, prerequisites = ''] = /^(\w[\w./-]*)(?: [^:=]*)?:(?!=)([^#]*)/.exec(content) ?? [];
    owner = target ?? owner;
    // A target's prerequisites are runs of make.
    const steps = prerequisites.split(/\s+/).flatMap((name) => (/test|lint/.test(name) ? `make ${name}` : []));
    const [, flags = '', recipe] = /^(?:\t| {2,})([@+-]*)(.*)/s.exec(content) ?? [];
    const isIgnored = ignoredTargets === '' || ignoredTargets?.split(' ').includes(owner);
    const ignoredBy = isIgnored ? '.IGNORE' : flags.includes('-') && 'a leading -';
    const inherited = ignoredBy ? [setting('ignore-failure', ignoredBy, '', line)] : [];
    return (recipe ? [recipe] : steps).map((script) => ({ text: expanded(script), owner, line, inherited }));
  });
  return { settings: [], ...scriptsOf(scripts) };
}

function expanded(recipe: string): string {
  return recipe
    .replace(/\$[({](GO|MAKE|PYTHON|PYTEST|NPM)[)}]/g, (_, tool) => tool.toLowerCase())
    .replace(/\$\([^()]*\)/g, '$VALUE')
    .replaceAll('$$', '$');
}
