import type { Check, Version } from '../../core/check.ts';
import type { Reference } from '../../core/facts/modules.ts';
import { matchesAny } from '../../core/globs.ts';
import type { Boundary } from '../../core/policy.ts';
import type { Project } from '../../core/project.ts';

const JAVA_PACKAGE = /^[a-z]\w*(\.(\w+|\*\*?))+$/;

export const boundary: Check<'module'> = {
  rule: 'boundary',
  kind: 'import',
  severity: 'error',
  why: 'A boundary keeps one part of the code from reaching into another. The shortest way to a working feature often crosses it, and each crossing makes the next look normal.',
  fix: "Remove the import and take the way that the boundary's reason names.",
  needs: ['module'],
  active: ({ config }) => config.boundaries.length > 0,
  concerns: ({ config }, path) => config.boundaries.some((candidate) => binds(candidate, path)),

  find({ before, after, policy, project }) {
    return policy.config.boundaries.flatMap((limit) => {
      const known = new Set(crossings(limit, before, project).map(({ target }) => target));
      return crossings(limit, after, project).flatMap(({ target, specifier, line }) => {
        if (known.has(target)) return [];
        known.add(target);
        return { line, anchor: target, message: `${specifier} may not be imported here: ${limit.reason}` };
      });
    });
  },
};

/** The imports that a boundary denies, each with what it leads to however it is spelt. */
function crossings(limit: Boundary, { path, facts }: Version<'module'>, project: Project) {
  if (!binds(limit, path)) return [];
  const deny = globsFor(limit.deny, path, '');
  const imports = facts.module.references().filter(({ isImplicit }) => !isImplicit);
  return imports
    .toSorted((a, b) => a.line - b.line)
    .flatMap((reference) => {
      const target = placesOf(reference, path, project).find((place) => matchesAny(deny, place));
      return target ? { ...reference, target: target.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, '') } : [];
    });
}

/** The paths and the package names that an import may lead to. The file need not exist yet. */
function placesOf(reference: Reference, importer: string, project: Project): readonly string[] {
  const target = project.resolve(importer, reference);
  const paths = target.kind === 'found' ? target.paths : target.kind === 'package' ? [] : (target.wouldBe ?? []);
  if (reference.specifier.startsWith('.')) return paths;
  const name = reference.specifier.replace(/^node:|\?.*/g, '');
  return [...paths, /\.(?:java|py)$/.test(importer) ? name.replaceAll('.', '/') : name, `node:${name}`];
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
