import type { Dependency, RunnerSetup } from '../../core/facts/tooling.ts';
import { scriptRuns } from '../../runners/commands.ts';
import { settingsNamed } from '../../runners/index.ts';
import type { Language, Source } from '../language.ts';
import { entry } from './formats/entry.ts';
import { jsonEntries, syntaxFaults } from './formats/json.ts';
import { runnerSettings } from './settings.ts';

const SECTION = /^(?:d|(?:dev|peer|optional)D)ependencies$/;
const LOCAL = /^(?:workspace:|file:|link:|portal:|\.\.?\/)/;

export const npm: Language = { facts: { syntaxFaults, dependencies, runner } };

function dependencies(source: Source): Dependency[] {
  return jsonEntries(source).flatMap(({ keys: [section = '', name], value, line }) => {
    if (!name || !SECTION.test(section) || LOCAL.test(value)) return [];
    return { name, line, signature: new RegExp(`"name"\\s*:\\s*"${name.replace(/\W/g, '\\$&')}"`) };
  });
}

function runner(source: Source): RunnerSetup {
  const entries = jsonEntries(source);
  const under = (key: string) =>
    entries.filter(({ keys }) => keys[0] === key).map(({ keys, value, line }) => entry(keys.slice(1), value, line));
  return {
    settings: ['jest', 'mocha', 'nyc', 'c8'].flatMap((tool) => runnerSettings(under(tool), settingsNamed(tool))),
    scripts: under('scripts').flatMap(({ path, value, line }) => scriptRuns({ text: value, owner: path, line })),
  };
}
