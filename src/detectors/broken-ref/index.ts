import type { Check } from '../../core/check.ts';
import { keyOf } from './lookup.ts';
import { stillUsed } from './removed.ts';
import { unresolved } from './unresolved.ts';

const common = {
  rule: 'broken-ref',
  severity: 'error',
  roles: ['source', 'test', 'support'],
  needs: ['module'],
  readsProject: true,
} as const;

export const referenceChecks: readonly Check<'module'>[] = [
  {
    ...common,
    kind: 'removed',
    why: 'Code that uses a definition which was removed or renamed fails, often far from the change and only when it runs.',
    fix: 'Update each place in the list, or restore the definition.',
    anchorAlone: true,
    find: stillUsed,
  },
  {
    ...common,
    kind: 'missing-module',
    why: 'An import of a file or package folder that does not exist fails everything that loads the file.',
    fix: 'Correct the path, or create the file.',
    find: (change) => unresolved(change, 'module'),
  },
  {
    ...common,
    kind: 'missing-name',
    why: 'A name that its module does not have was guessed, or its import was forgotten.',
    fix: 'Read the module and use a name that it has, or add the definition or the import.',
    find: (change) => unresolved(change, 'name'),
  },
  {
    ...common,
    kind: 'unused-import',
    why: 'Go does not compile a file with an import that it does not use.',
    fix: 'Remove the import.',
    find({ before, after }) {
      const unused = after.facts.module.unusedImports?.() ?? [];
      const known = unused.length > 0 ? before.facts.module.unusedImports?.().map(keyOf) : [];
      return unused
        .filter((reference) => !known?.includes(keyOf(reference)))
        .map(({ specifier, line }) => ({
          line,
          anchor: specifier,
          message: `${specifier} is imported and not used`,
          tell: 'moved-on',
        }));
    },
  },
];
