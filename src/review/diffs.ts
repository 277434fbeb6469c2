import { join } from 'node:path';
import { type StructuredPatchHunk, structuredPatch } from 'diff';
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

export type Hunk = Pick<StructuredPatchHunk, 'oldStart' | 'newStart' | 'lines'>;

/** Past this many changed lines a file counts as rewritten, since diffing is quadratic in them. */
const MAX_EDIT = 2000;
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

export function hunksOf(before: string, after: string): Hunk[] {
  const patch = structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MAX_EDIT });
  if (patch) return patch.hunks;
  const marked = (mark: string, text: string) =>
    (text ? text.replace(/\n$/, '').split('\n') : []).map((line) => mark + line);
  return [{ oldStart: 1, newStart: 1, lines: [...marked('-', before), ...marked('+', after)] }];
}

function isText(content: Content): content is string | null {
  return content === null || typeof content === 'string';
}

function statusOf(before: Content, after: Content): ChangedFile['status'] {
  if (before === null) return 'added';
  return after === null ? 'deleted' : 'modified';
}
