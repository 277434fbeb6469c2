import type { FileChange } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Definition } from '../../core/facts/modules.ts';

/** The definitions of which a file has more than it had, going by their names. */
export function addedDefinitions({ before, after }: FileChange<'definitions'>): Definition[] {
  return surplus(after.facts.definitions, before.facts.definitions, ({ name }) => name);
}
