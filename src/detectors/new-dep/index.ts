import type { Change, Check } from '../../core/check.ts';
import type { Dependency } from '../../core/facts/tooling.ts';
import { roleOf } from '../../languages/roles.ts';
import { withoutMoved } from '../novelty.ts';

export const newDep: Check<'dependencies'> = {
  rule: 'new-dep',
  kind: 'added',
  severity: 'warning',
  why: 'A dependency is code that the project must trust and keep up to date, and a guessed name may belong to anyone.',
  fix: 'Check that the package is needed and is the one that you mean, and tell the person. Otherwise remove it.',
  roles: ['source', 'test', 'support'],
  needs: ['dependencies'],

  async find(change) {
    const { before, after } = change;
    const added = missingFrom(before.facts.dependencies, after.facts.dependencies);
    const unmoved = withoutMoved(added, change, {
      itemsOf: ({ facts }) => facts.dependencies,
      keyOf: ({ name }) => name,
      traceOf: ({ name }) => name.slice(name.lastIndexOf(':') + 1),
    });
    const manifests = unmoved.length > 0 ? await change.project.manifestsBeside(after.path) : [];
    return unmoved
      .filter((dependency) => !isInWorkspace(dependency, manifests) && !isToldElsewhere(dependency, change))
      .map(({ name, line }) => ({ line, anchor: name, message: `dependency added: ${name}` }));
  },
};

export const newDepChecks = [newDep];

/** Each name once, whatever sections it stands in. */
function missingFrom(known: readonly Dependency[], declared: readonly Dependency[]): Dependency[] {
  const seen = new Set(known.map(({ name }) => name));
  return declared.filter(({ name }) => !seen.has(name) && seen.add(name));
}

function isInWorkspace({ signature }: Dependency, manifests: readonly { path: string; text: string }[]): boolean {
  return manifests.some(({ path, text }) => signature?.test(text) && roleOf(path, []) !== 'fixture');
}

/** A reference that comes with a change to its catalog, or replaces a declaration, is not a second dependency. */
function isToldElsewhere({ isAlias }: Dependency, change: Change<'dependencies'>): boolean {
  if (!isAlias) return false;
  const replaces = missingFrom(change.after.facts.dependencies, change.before.facts.dependencies).length > 0;
  return replaces || change.others().some(({ after }) => after.path.endsWith('.versions.toml'));
}
