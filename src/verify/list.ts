import { print } from '../cli/terminal.ts';
import { oneLine } from '../core/text.ts';
import type { Repo } from '../workspace/repo.ts';
import { openChange } from './context.ts';
import type { Options } from './options.ts';
import { select } from './select.ts';
import { suitesOf } from './suites.ts';

/** Runs none of the project's code. */
export async function listTests(repo: Repo, base: string | undefined, options: Options): Promise<number> {
  const { context } = await openChange(repo, base, options);
  const { choices } = await select(context, suitesOf(context));
  print(...choices.flatMap(({ tests }) => tests.map(oneLine)));
  return 0;
}
