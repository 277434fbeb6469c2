import type { Change, Check } from '../../core/check.ts';
import type { Definition } from '../../core/facts/modules.ts';
import { addedDefinitions } from './added.ts';

export const shadowed: Check<'definitions'> = {
  rule: 'duplicate',
  kind: 'shadowed',
  severity: 'error',
  why: 'Of two definitions with one name only the last takes effect, or the package does not compile. Changes to the other do nothing.',
  fix: 'Keep one of them, or give the new one a name of its own.',
  roles: ['source', 'test', 'support'],
  needs: ['definitions'],
  anchorAlone: true,

  find(change) {
    const names = new Set(addedDefinitions(change).flatMap(({ name, overloads }) => (overloads ? [] : name)));
    return [...names].flatMap((name) => {
      const named = (definitions: readonly Definition[] = []) => definitions.filter((each) => each.name === name);
      const now = named(change.after.whole().definitions);
      const last = now.at(-1);
      const rival = now.length > 1 ? `line ${now[0]?.line}` : inSibling(name, change);
      if (!last || !rival || now.length <= named(change.before.whole().definitions).length) return [];
      return {
        line: last.line,
        anchor: name,
        message: `${name} is defined a second time (see ${rival})`,
        tell: 'lasted',
      };
    });
  },
};

/** Of two that are both new, the one in the later file is the second. */
function inSibling(name: string, change: Change): string | undefined {
  const { after, project } = change;
  const namespace = project.namespaceOf(after.path);
  const word = name.slice(name.lastIndexOf('.') + 1);
  for (const path of namespace === undefined ? [] : project.siblingsOf(after.path)) {
    if (!project.read(path)?.includes(word) || project.namespaceOf(path) !== namespace) continue;
    const rival = project.definitionsAt(path).find((each) => each.name === name);
    if (!rival) continue;
    const old = change.others().find((file) => file.after.path === path)?.before;
    const isOlder = !old || old.whole().definitions?.some((each) => each.name === name);
    if (isOlder || path < after.path) return `${path}:${rival.line}`;
  }
  return undefined;
}
