import { join } from 'node:path';
import type { Policy } from '../core/policy.ts';
import { isVendored } from '../core/roles.ts';
import { joinRenames } from '../engine/renames.ts';
import type { Comparison } from '../engine/whole-change.ts';
import { fileTypeOf } from '../languages/index.ts';
import { roleOf } from '../languages/roles.ts';
import { type Content, statOf } from '../workspace/files.ts';
import type { Repo } from '../workspace/repo.ts';
import type { ChangedFile, FileKind } from './model.ts';

export interface FileDiff extends Pick<ChangedFile, 'path' | 'kind' | 'status'> {
  /** Both are empty where either side is not text. */
  before: string;
  after: string;
  modifiedAt: number;
}

const PROSE = /\.(md|mdx|txt|rst|adoc)$|(^|\/)(LICEN[CS]E|NOTICE)$/i;

/** Whatever is neither test nor prose counts as code: a template or a query can break a test too. */
export function kindOf(path: string, { config }: Policy): FileKind {
  const role = roleOf(path, config.tests);
  if (role === 'test' || role === 'fixture' || fileTypeOf(path)?.family === 'snapshot') return 'test';
  return PROSE.test(path) && !fileTypeOf(path) ? 'other' : 'code';
}

export async function diffsOf(repo: Repo, change: Comparison, policy: Policy): Promise<FileDiff[]> {
  const paths = [...new Set(change.paths)].filter((path) => !isVendored(path)).sort();
  const [befores, afters] = await Promise.all([change.before(paths), change.after(paths)]);
  const revisions = joinRenames(
    paths.map((path, index) => ({ path, origin: path, before: befores[index] ?? null, after: afters[index] ?? null })),
  );
  return revisions
    .filter(({ path, origin, before, after }) => before !== after || path !== origin)
    .map(({ path, origin, before, after }) => ({
      path,
      kind: kindOf(path, policy),
      status: path === origin ? statusOf(before, after) : 'moved',
      ...(isText(before) && isText(after) ? { before: before ?? '', after: after ?? '' } : { before: '', after: '' }),
      modifiedAt: Math.floor(statOf(join(repo.root, path))?.mtimeMs ?? 0),
    }));
}

function isText(content: Content): content is string | null {
  return content === null || typeof content === 'string';
}

function statusOf(before: Content, after: Content): ChangedFile['status'] {
  if (before === null) return 'added';
  return after === null ? 'deleted' : 'modified';
}
