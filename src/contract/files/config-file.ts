import { join } from 'node:path';
import { UserError } from '../../core/errors.ts';
import { CONFIG_FILE, type Config, DEFAULT_POLICY } from '../../core/policy.ts';
import { type Content, readContent } from '../../workspace/files.ts';
import { readBlobs } from '../../workspace/git.ts';
import type { Repo } from '../../workspace/repo.ts';

/** Throws `UserError` if the file is unusable. The schema is loaded only where there is a file. */
export async function configOf(content: Content): Promise<Config> {
  if (content === null) return DEFAULT_POLICY.config;
  if (typeof content !== 'string')
    throw new UserError(`${CONFIG_FILE} cannot be read as UTF-8 text: ${content.reason}`);
  const { parseConfig } = await import('../config/parse.ts');
  const { ruleNames } = await import('../rules.ts');
  return parseConfig(content, ruleNames());
}

export function currentConfig(repo: Repo): Promise<Config> {
  return configOf(readContent(join(repo.root, CONFIG_FILE)));
}

/** The configuration in a commit, or nothing if it is unusable there. */
export async function configAt(repo: Repo, commit: string): Promise<Config | undefined> {
  const [content = null] = await readBlobs(repo, [`${commit}:${CONFIG_FILE}`]);
  return configOf(content).catch(() => undefined);
}
