import { statOf } from '../../workspace/files.ts';
import type { Repo } from '../../workspace/repo.ts';

/** Brings over what version 0.1 kept in the git directory. With a deadline, it may leave sessions for the next time. */
export async function moveOldRecords(repo: Repo, deadline = Infinity): Promise<void> {
  const folder = `${repo.commonDir}/vigia/observer`;
  // A link in the place of either folder leads to nothing of Vigía's.
  if (!statOf(folder)?.isDirectory() || !statOf(`${repo.commonDir}/vigia`)?.isDirectory()) return;
  await (await import('./migrate.ts')).migrate(repo, folder, deadline);
}
