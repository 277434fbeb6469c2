import type { Version } from '../../core/check.ts';
import type { Module, Reference, Target } from '../../core/facts/modules.ts';
import { folderOf } from '../../core/paths.ts';
import type { Project } from '../../core/project.ts';

/** What a reference fails to find. */
export type Lack = 'module' | 'name';

export function keyOf({ specifier, name = '' }: Reference): string {
  return `${specifier} ${name}`;
}

/** `member` in `Owner.member`: the word that a user of it must have. */
export function wordOf(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}

export function keysIn(module: Module | undefined): Set<string> {
  return new Set(module?.references().map(keyOf));
}

/** The references of a file's changed part that it did not have. */
export function newReferences(before: Version<'module'>, after: Version<'module'>): Reference[] {
  const known = keysIn(before.facts.module);
  return after.facts.module.references().filter((reference) => !known.has(keyOf(reference)));
}

/** Follows references through the project. Whatever cannot be read may have any name. */
export function lookupIn(project: Project) {
  /** Of the files of a folder, most can be ruled out without being made out. */
  const mayHold = (path: string, name: string) =>
    name.split('.').some((word) => project.read(path)?.includes(word) ?? true);

  function has(target: Target, name: string, seen: Set<string>): boolean {
    if (target.kind !== 'found' || target.paths.length === 0) return true;
    return target.paths.some((path) => {
      if (seen.has(path) || (target.folder !== undefined && !mayHold(path, name))) return false;
      seen.add(path);
      const module = project.moduleAt(path);
      if (!module || module.names().has(name) || module.mayHave(name)) return true;
      return passedOnBy(path).some((other) => has(other, name, seen));
    });
  }

  function passedOnBy(path: string): Target[] {
    return (project.moduleAt(path)?.passesOn() ?? []).flatMap((reference) => {
      const target = project.resolve(path, reference);
      return reference.need === 'optional' && target.kind !== 'found' ? [] : target;
    });
  }

  function leadsTo(target: Target, path: string, seen: Set<string>): boolean {
    if (target.folder === folderOf(path) || target.wouldBe?.includes(path)) return true;
    if (target.kind !== 'found' || target.folder !== undefined) return false;
    const unseen = target.paths.filter((each) => !seen.has(each));
    for (const each of unseen) seen.add(each);
    return unseen.some((each) => each === path || passedOnBy(each).some((other) => leadsTo(other, path, seen)));
  }

  return {
    lackOf(target: Target, { name }: Reference): Lack | undefined {
      if (target.kind === 'missing') return 'module';
      const isWhole = target.kind === 'found' && target.isWhole;
      if (name === undefined || isWhole || has(target, name, new Set())) return undefined;
      // The owner of a member is inferred, and one that is not there was inferred wrongly or is reported itself.
      const [owner = name] = name.split('.');
      return owner === name || has(target, owner, new Set()) ? 'name' : undefined;
    },
    /** Whether a file is, or would be, part of what a target offers. */
    leadsTo: (target: Target, path: string) => leadsTo(target, path, new Set()),
    offers: (path: string, name: string) => has({ kind: 'found', paths: [path] }, name, new Set()),
  };
}
