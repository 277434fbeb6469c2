import { type Change, type FileChange, type Hit, MAX_MESSAGE, type Version } from '../../core/check.ts';
import { groupBy } from '../../core/collections.ts';
import type { Module, Reference, Target } from '../../core/facts/modules.ts';
import { folderOf } from '../../core/paths.ts';
import { baseName } from '../../core/text.ts';
import { keyOf, keysIn, lookupIn, wordOf } from './lookup.ts';

/** More would not fit in a line, and are as well found by searching. */
const MAX_PLACES = 3;
/** Stands for the file itself among the names that it lost. */
const THE_FILE = '';

interface Use {
  name: string;
  path: string;
  line: number;
}

/** What a change took out of a file and is still used, each with its users. */
export async function stillUsed(change: Change<'module'>): Promise<Hit[]> {
  const { before, after } = change;
  const uses = [...ownUses(change), ...(await usesElsewhere(change))];
  // A file that is gone took all its names along.
  const isFileUsed = uses.some(({ name }) => name === THE_FILE);
  return [...groupBy(uses, ({ name }) => (isFileUsed ? THE_FILE : name))].map(([name, users]) => ({
    line: name === THE_FILE || !after.exists ? 1 : lineOf(name, before, after),
    anchor: name,
    message: withPlaces(`${describe(name, before, after)}; still used in`, users),
    tell: 'moved-on',
    holders: [...new Set([...users.map(({ path }) => path), ...formerUsers(name, change)])].filter(
      (path) => path !== after.path,
    ),
  }));
}

/** While the agent is at work in one of these, it has not moved on. */
function formerUsers(name: string, change: Change): string[] {
  const word = wordFor(name, change.before.path);
  return change.others().flatMap(({ before, after }) => (before.text.includes(word) ? after.path : []));
}

/** A file, and its default export, are known by the file's name or by that of its folder. */
function wordFor(name: string, path: string): string {
  if (name !== THE_FILE && name !== 'default') return wordOf(name);
  const stem = baseName(path).replace(/\..*/, '');
  return /^(?:index|__init__)$/.test(stem) ? baseName(folderOf(path)) || stem : stem;
}

function lost(before: ReadonlySet<string> | undefined, after: ReadonlySet<string> | undefined): string[] {
  return [...(before ?? [])].filter((name) => !after?.has(name));
}

function ownUses({ before, after, project }: Change<'module'>): Use[] {
  const names = lost(before.facts.module.scope?.names(), after.facts.module.scope?.names());
  const uses = names.flatMap((name) =>
    (after.whole().module?.scope?.unboundUses(name) ?? []).map((line) => ({ name, path: after.path, line })),
  );
  return uses.length > 0 && project.hasAutoImports(after.path) ? [] : uses;
}

function lostNames({ before, after, project }: Change<'module'>): string[] {
  const [old, now] = [before.facts.module, after.facts.module];
  if (!after.exists || after.path !== before.path) return [THE_FILE, ...(before.whole().module?.names() ?? [])];
  const stillPassedOn = new Set(now.passesOn().map(keyOf));
  const cutOff = old.passesOn().flatMap((reference) => {
    const target = stillPassedOn.has(keyOf(reference)) ? undefined : project.resolve(before.path, reference);
    return target?.kind === 'found' ? target.paths.flatMap((path) => [...(project.moduleAt(path)?.names() ?? [])]) : [];
  });
  const names = [...lost(old.names(), now.names()), ...cutOff];
  return names.filter((name) => !lookupIn(project).offers(after.path, name));
}

async function usesElsewhere(change: Change<'module'>): Promise<Use[]> {
  const { before, after, project, tick } = change;
  const names = new Set(before.exists ? lostNames(change) : []);
  if (names.size === 0) return [];
  const brokenName = brokenNamesIn(change, names);
  const broken = (await candidates(change, names)).flatMap((path) => {
    tick();
    return (project.moduleAt(path)?.references() ?? []).flatMap((reference) => {
      const name = brokenName(path, reference);
      return name === undefined ? [] : { name, path, line: reference.line, reference };
    });
  });
  // A file that git has only stopped keeping is made by the build from now on.
  if (broken.length === 0 || (!after.exists && (await project.ignoresAny([before.path])))) return [];
  const changed = new Map([change, ...change.others()].map((file) => [file.after.path, file]));
  // A type that has moved into another file can be in scope by its bare name there, or through inheritance.
  const isDeclaredAnew = ({ specifier, within }: Reference) =>
    within &&
    [...changed.values()].some(
      ({ after }) =>
        !baseName(after.path).startsWith(`${specifier}.`) && project.moduleAt(after.path)?.names().has(specifier),
    );
  return broken.filter(
    ({ path, reference }) => !isToldThere(changed.get(path), reference, change) && !isDeclaredAnew(reference),
  );
}

/** Returns a function that says which of a file's lost names, if any, a reference fails for. */
function brokenNamesIn({ before, after, project }: Change, names: ReadonlySet<string>) {
  const { lackOf, leadsTo } = lookupIn(project);
  // A file that only changed folders may be found by a search path that cannot be seen from here.
  const keepsName = after.exists && baseName(after.path) === baseName(before.path);

  const missesFile = (target: Target, reference: Reference) => {
    if (target.kind === 'package') return !keepsName && target.wouldBe?.includes(before.path);
    if (target.folder === undefined) return target.wouldBe?.includes(before.path) && lackOf(target, reference);
    return target.kind === 'missing' && leadsTo(target, before.path);
  };
  const missesName = (target: Target, reference: Reference) =>
    lackOf(target, reference) && (leadsTo(target, before.path) || leadsTo(target, after.path));

  return (path: string, reference: Reference): string | undefined => {
    const { name, need } = reference;
    if (need === 'optional') return undefined;
    if (names.has(THE_FILE) && missesFile(project.resolve(path, reference), reference)) return THE_FILE;
    return name && names.has(name) && missesName(project.resolve(path, reference), reference) ? name : undefined;
  };
}

/** The files that may use one of these names. */
async function candidates({ before, after, project }: Change<'module'>, names: ReadonlySet<string>): Promise<string[]> {
  const module: Module | undefined = before.whole().module;
  const isPrivate = (name: string) => name !== THE_FILE && module?.isPrivate?.(name);
  const ownWords = [...names].filter(isPrivate).map(wordOf);
  const near = (ownWords.length > 0 ? [after.path, ...project.siblingsOf(before.path)] : []).filter((path) => {
    const text = project.read(path);
    return ownWords.some((word) => text?.includes(word));
  });

  const words = [...names].filter((name) => !isPrivate(name)).map((name) => wordFor(name, before.path));
  const far = await project.filesWith(...new Set(words));
  const mentions = new RegExp(`(?<![\\w$])(?:${words.map((word) => word.replace(/\W/g, '\\$&')).join('|')})(?![\\w$])`);
  return [
    ...new Set([
      ...near,
      ...far.filter(({ role, text }) => role !== 'fixture' && mentions.test(text)).map(({ path }) => path),
    ]),
  ];
}

/** A reference that is itself new is reported where it stands. */
function isToldThere(user: FileChange | undefined, reference: Reference, { project }: Change): boolean {
  if (!user || reference.need !== 'required') return false;
  const target = project.resolve(user.after.path, reference);
  const isSure = target.kind === 'found' ? !target.isGuess : target.kind === 'missing' && !reference.isImplicit;
  return isSure && !keysIn(user.before.whole().module).has(keyOf(reference));
}

function describe(name: string, before: Version, after: Version): string {
  if (name !== THE_FILE) return name === 'default' ? 'the default export is gone' : `${name} is gone`;
  return after.exists ? `moved from ${before.path}` : 'the file is gone';
}

/** Where it was, which is where a renamed definition is. */
function lineOf(name: string, before: Version, after: Version): number {
  const lines = before.text.split('\n');
  const kept = new Set(after.text.split('\n'));
  const index = lines.findIndex((line) => line.includes(wordOf(name)) && !kept.has(line));
  return Math.max(1, Math.min(index + 1, after.text.trimEnd().split('\n').length));
}

/** Counts the places that do not fit, since half a path helps nobody. */
function withPlaces(start: string, users: readonly Use[]): string {
  const byFile = [...groupBy(users, ({ path }) => path)].sort(([a], [b]) => (a < b ? -1 : 1));
  const places = byFile.map(([path, uses]) => `${path}:${Math.min(...uses.map(({ line }) => line))}`);
  const naming = (count: number) => {
    const more = places.length - count;
    return `${start} ${places.slice(0, count).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
  };
  let count = MAX_PLACES;
  while (count > 1 && naming(count).length > MAX_MESSAGE) count--;
  return naming(count);
}
