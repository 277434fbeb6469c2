import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { git } from './git.ts';
import type { Repo } from './repo.ts';

/** A three-way merge that always succeeds: where the sides conflict, `theirs` wins. */
export async function mergeTexts(repo: Repo, ours: string, base: string, theirs: string): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), 'vigia-'));
  try {
    const files = Object.entries({ ours, base, theirs }).map(([name, text]) => {
      writeFileSync(join(folder, name), text);
      return join(folder, name);
    });
    return await git(repo, ['merge-file', '--stdout', '--theirs', ...files]);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
