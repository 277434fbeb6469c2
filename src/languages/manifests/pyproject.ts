import type { Dependency } from '../../core/facts/tooling.ts';
import { syntaxFaults } from '../data/toml.ts';
import type { Language, Source } from '../language.ts';
import { timeoutsIn } from '../tooling/easings.ts';
import { tomlEntries } from './formats/toml.ts';
import { lintRulesIn } from './linters.ts';
import { pythonRunner, pythonStrictness, requirement } from './python-tools.ts';

const LIST =
  /^(?:project\.(?:dependencies$|optional-dependencies\.)|dependency-groups\.[^.]+$|tool\.(?:uv|pdm|rye)\.dev-dependencies|tool\.hatch\.envs\.[^.]+\.(?:extra-)?dependencies$)/;
const POETRY = /^tool\.poetry\.(?:group\.[^.]+\.)?(?:dev-)?dependencies\./;
const LOCAL = /^tool\.(?:uv\.sources|poetry\..*dependencies)\..+\.(?:workspace|path)$/;

export const pyproject: Language = {
  facts: {
    syntaxFaults,
    lintRules: lintRulesIn(tomlEntries),
    easings: timeoutsIn,
    dependencies,
    runner: (source) => pythonRunner(tomlEntries(source)),
    strictness: (source) => pythonStrictness(tomlEntries(source)),
  },
};

function dependencies(source: Source): Dependency[] {
  const entries = tomlEntries(source);
  const declared = entries.flatMap(({ keys, path, value, line }) => {
    if (LIST.test(path)) return requirement(value, line);
    return POETRY.test(path)
      ? requirement(keys[keys.findIndex((key) => key.endsWith('dependencies')) + 1] ?? '', line)
      : [];
  });
  const own = entries.flatMap(({ keys, path, value }) => {
    if (path === 'project.name') return requirement(value, 0);
    return LOCAL.test(path) ? requirement(keys.at(-2) ?? '', 0) : [];
  });
  return declared.filter(({ name }) => name !== 'python' && !own.some((local) => local.name === name));
}
