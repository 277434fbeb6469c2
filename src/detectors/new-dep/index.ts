import type { Change, Check, FileChange, Hit } from '../../core/check.ts';
import type { Dependency } from '../../core/facts/tooling.ts';
import { roleOf } from '../../languages/roles.ts';
import { withoutMoved } from '../novelty.ts';
import { leftOtherNotation } from './notations.ts';

const newDep: Check<'dependencies'> = {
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
    const [first] = unmoved;
    if (!first) return [];
    const manifests = await manifestsBefore(change, first.use?.manifest ?? after.path);
    return unmoved
      .filter((dependency) => !isInWorkspace(dependency, manifests) && !isToldElsewhere(dependency, change))
      .filter(({ name }) => !leftOtherNotation(name, change))
      .map((dependency) => hitOf(dependency, manifests));
  },
};

export const newDepChecks = [newDep];

/** Each name once, whatever sections it stands in. */
function missingFrom(known: readonly Dependency[], declared: readonly Dependency[]): Dependency[] {
  const seen = new Set(known.map(({ name }) => name));
  return declared.filter(({ name }) => !seen.has(name) && seen.add(name));
}

interface Manifest {
  path: string;
  text: string;
  /** As it was before the change. */
  oldText: string;
}

async function manifestsBefore(change: Change, name: string): Promise<Manifest[]> {
  // Nothing is at this path, so no manifest of the name is left out.
  const all = await change.project.manifestsBeside(`/${name}`);
  const oldTexts = new Map(change.others().map(({ before, after }) => [after.path, before.text]));
  return all
    .filter(({ path }) => path !== change.after.path && roleOf(path, []) !== 'fixture')
    .map(({ path, text }) => ({ path, text, oldText: oldTexts.get(path) ?? text }));
}

function isInWorkspace({ signature }: Dependency, manifests: readonly Manifest[]): boolean {
  return manifests.some(({ text }) => signature?.test(text));
}

function hitOf({ name, line, use, isAlias }: Dependency, manifests: readonly Manifest[]): Hit {
  const user = isAlias ? 'its catalog' : manifests.find(({ oldText }) => use?.pattern.test(oldText))?.path;
  const hit = { line, anchor: name, message: `dependency added: ${name}` };
  return user ? { ...hit, message: `${hit.message}, which is already in ${user}`, severity: 'review' } : hit;
}

/** A reference that comes with a change to its catalog, or replaces a declaration, is not a second dependency. */
function isToldElsewhere({ name, isAlias }: Dependency, change: Change<'dependencies'>): boolean {
  if (!isAlias) return false;
  const replaces = missingFrom(change.after.facts.dependencies, change.before.facts.dependencies).length > 0;
  const gainsEntry = ({ before, after }: FileChange) =>
    missingFrom(before.facts.dependencies ?? [], after.facts.dependencies ?? []).some(
      (entry) => !entry.isAlias && (entry.name === name || after.path.endsWith('.versions.toml')),
    );
  return replaces || change.others().some(gainsEntry);
}
