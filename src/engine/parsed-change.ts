import type { ReadableChange } from '../core/check.ts';
import { fileTypeOf } from '../languages/index.ts';
import { holdsTests, roleOf } from '../languages/roles.ts';
import type { Content } from '../workspace/files.ts';
import type { CheckContext } from './context.ts';
import { loadReader } from './readers.ts';
import type { Folding } from './texts.ts';
import { extractorsOf, type Text, type Versions, versionsOf } from './versions.ts';

/** A changed file, as text. */
export interface Revision extends Pick<Folding, 'recall'> {
  path: string;
  /** Its path in the baseline. */
  origin: string;
  before: Content;
  after: Content;
}

/** A changed file, as facts. Nothing is parsed until a fact is asked for. */
export interface ParsedChange extends ReadableChange, Pick<Versions, 'refusal' | 'release'> {
  /** Whether the change lies in code that the grammar could not read. */
  isGarbled(): boolean;
  /** Whether its facts rest on other files too. */
  usedOtherFiles(): boolean;
}

export async function read(revision: Revision, context: CheckContext): Promise<ParsedChange> {
  const textOf = (path: string, content: Content): Text => ({
    path,
    role: roleOf(path, context.policy.config.tests),
    ...(typeof content === 'string' ? { text: content } : { unreadable: content?.reason }),
  });
  const before = textOf(revision.origin, revision.before);
  const after = textOf(revision.path, revision.after);
  const reader = await loadReader(fileTypeOf(revision.path));
  if (before.role !== 'source' || after.role !== 'source') await reader.language.loadTestReader?.();
  await context.loadLanguageOf(revision.path);

  let usedOtherFiles = false;
  const sourceAt = (path: string) => {
    usedOtherFiles = true;
    return context.sourceAt(path);
  };
  const { text } = after;
  const isFoldable = before.text && text && before.role === after.role;
  const folding = isFoldable ? { follow: holdsTests({ ...after, text }), recall: revision.recall } : undefined;
  const versions = versionsOf({ before, after }, reader, { ...context, sourceAt }, folding);
  const extractors = extractorsOf(reader.language);

  return {
    before: versions.before,
    after: versions.after,
    supplies: (fact) => fact in extractors,
    refusal: versions.refusal,
    isGarbled: versions.once(() => reader.parse !== undefined && isGarbled(versions.sources)),
    usedOtherFiles: () => usedOtherFiles,
    release: versions.release,
  };
}

function isGarbled({ before, after }: Versions['sources']): boolean {
  const rejected = after.tree().rejected();
  if (rejected.length === 0) return false;
  const oldLines = new Set(before.folded.split('\n'));
  const lines = after.folded.split('\n');
  return rejected.some(({ line, text }) =>
    lines.slice(line - 1, line - 1 + text.split('\n').length).some((candidate) => !oldLines.has(candidate)),
  );
}
