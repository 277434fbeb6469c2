import type { Dependency } from '../../core/facts/tooling.ts';
import { syntaxFaults } from '../data/toml.ts';
import type { Language, Source } from '../language.ts';
import { tomlEntries } from './formats/toml.ts';

/** A Gradle version catalog. */
export const catalog: Language = { facts: { syntaxFaults, dependencies } };

function dependencies(source: Source): Dependency[] {
  const libraries = tomlEntries(source).filter(({ keys }) => keys[0] === 'libraries');
  const values = new Map(libraries.map(({ path, value }) => [path, value]));
  return libraries.flatMap(({ path, value, line }) => {
    if (path.endsWith('.name')) return { name: `${values.get(path.replace(/name$/, 'group'))}:${value}`, line };
    const name = /^[\w.-]+:[\w.-]+/.exec(value)?.[0];
    return name ? { name, line } : [];
  });
}
