import { join, resolve } from 'node:path';
import { UserError } from '../../core/errors.ts';
import { CONFIG_FILE } from '../../core/policy.ts';
import { type JsonFile, openJson } from '../../workspace/json-file.ts';
import { type Repo, repoPath } from '../../workspace/repo.ts';

/** Changes `vigia.json` in place, making it if need be. Returns whether anything changed. */
export function editConfig(repo: Repo, edit: (json: JsonFile) => void): boolean {
  const json = openJson(join(repo.root, CONFIG_FILE), { name: CONFIG_FILE });
  if (!json.existed) json.set(['version'], 1);
  edit(json);
  return json.save();
}

/** A path or glob from the command line, as git spells it. */
export function pathArgument(repo: Repo, option: string, typed: string): string {
  const path = typed.trim() ? repoPath(repo, resolve(typed)) : undefined;
  if (path === undefined) throw new UserError(`--${option} '${typed}' is not in this repository`);
  return path;
}
