import type { Check, Version } from '../../core/check.ts';
import type { Import } from '../../core/facts/modules.ts';
import { matchesAny } from '../../core/globs.ts';
import type { Alias, Boundary } from '../../core/policy.ts';
import { placesOf } from './resolve.ts';

const JAVA_PACKAGE = /^[a-z]\w*(\.(\w+|\*\*?))+$/;

export const boundary: Check<'imports'> = {
  rule: 'boundary',
  kind: 'import',
  severity: 'error',
  why: 'A boundary keeps one part of the code from reaching into another. The shortest way to a working feature often crosses it, and each crossing makes the next look normal.',
  fix: "Remove the import and take the way that the boundary's reason names.",
  needs: ['imports'],
  active: ({ config }) => config.boundaries.length > 0,
  concerns: ({ config }, path) => config.boundaries.some((candidate) => binds(candidate, path)),

  find({ before, after, policy }) {
    return policy.config.boundaries.flatMap((limit) => {
      const known = new Set(crossings(limit, before, policy.aliases).map(({ target }) => target));
      return crossings(limit, after, policy.aliases).flatMap(({ target, specifier, line }) => {
        if (known.has(target)) return [];
        known.add(target);
        return { line, anchor: target, message: `${specifier} may not be imported here: ${limit.reason}` };
      });
    });
  },
};

/** The imports that a boundary denies, each with what it leads to however it is spelt. */
function crossings(limit: Boundary, { path, facts }: Version<'imports'>, aliases: readonly Alias[] = []) {
  if (!binds(limit, path)) return [];
  const deny = globsFor(limit.deny, path, '');
  return facts.imports.flatMap((entry: Import) => {
    const target = placesOf(entry.name, path, aliases).find((place) => matchesAny(deny, place));
    return target ? { ...entry, target: target.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, '') } : [];
  });
}

function binds({ from }: Boundary, path: string): boolean {
  return matchesAny(globsFor(from, path, '**/'), path);
}

/** For a Java file, a package stands for its folder and all below it. */
function globsFor(globs: readonly string[], path: string, root: string): readonly string[] {
  if (!path.endsWith('.java')) return globs;
  const folders = globs.filter((glob) => JAVA_PACKAGE.test(glob)).map((name) => root + name.replaceAll('.', '/'));
  return [...globs, ...folders, ...folders.map((folder) => `${folder}.java`)];
}
