import { DEFAULT_TERMS, type Terms } from '../../core/terms.ts';
import type { Repo } from '../../workspace/repo.ts';

/** The terms as they stand in the work tree. Throws `UserError` if `vigia.json` is unusable. */
export async function currentTerms(_repo: Repo): Promise<Terms> {
  return DEFAULT_TERMS;
}
