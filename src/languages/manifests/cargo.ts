import { groupBy } from '../../core/collections.ts';
import type { Dependency } from '../../core/facts/tooling.ts';
import type { Language, Source } from '../language.ts';
import { type Entry, literal } from './formats/entry.ts';
import { tomlEntries } from './formats/toml.ts';
import { tomlConfig } from './toml-config.ts';

export const cargo: Language = { facts: { ...tomlConfig.facts, dependencies } };

const SECTION = /^(?:workspace\.|target\..+\.)?(?:(?:dev|build)[-_])?dependencies\./;

/** The keys up to the name under which an entry's crate is listed. */
const ownerOf = ({ keys }: Entry) => keys.slice(0, keys.findIndex((key) => key.endsWith('dependencies')) + 2);

function dependencies(source: Source): Dependency[] {
  const entries = tomlEntries(source).filter(({ path }) => SECTION.test(path));
  return [...groupBy(entries, (entry) => ownerOf(entry).join()).values()].flatMap((settings): Dependency | [] => {
    const setting = (key: string) => settings.find((entry) => entry.keys[ownerOf(entry).length] === key)?.value;
    const [first] = settings;
    // The workspace's manifest answers for what a member takes from it.
    if (!first || setting('path') || setting('workspace')) return [];
    const name = setting('package') ?? ownerOf(first).at(-1) ?? '';
    const signature = new RegExp(`^\\[package\\][^[]*?^name *= *"${literal(name)}"`, 'm');
    const use = { pattern: new RegExp(`^(?:\\[[\\w.-]*dependencies\\.)?${literal(name)}(?:\\]| *[=.])`, 'm') };
    return { name, line: first.line, signature, use };
  });
}
