import { groupBy } from '../../../core/collections.ts';
import { roleOf } from '../../../languages/roles.ts';
import { leavesOpen, type Request } from '../asked/request.ts';
import { type Keywords, keywordsOf, shared } from '../asked/words.ts';
import { bodyOf, byDeclaration, declaredIn, headOf } from '../changed/declarations.ts';
import { type FileDiff, isReformatted } from '../changed/file-diff.ts';
import type { Hunk } from '../changed/hunks.ts';
import { isProse, mentions, unreached } from '../changed/links.ts';
import { type Setting, settingsIn } from '../changed/settings.ts';
import { listed, type Observation } from '../flag.ts';
import { straySettings, wrongSettings } from './stray-settings.ts';

interface Stray {
  change: FileDiff;
  hunk: Hunk;
  name: string;
}

interface Piece extends Stray {
  part: Hunk;
  keywords: Keywords;
}

/** Past this many hunks, a turn is not the small, pointed kind in which one of them can stand out. */
const MAX_HUNKS = 12;
const IS_PLUMBING =
  /^\s*(?:$|import\b|from\b|use\b|using\b|package\b|export \{|["'][\w./-]+["'],?$|\/\/|\/?\*|#(?:\s|include))|\brequire\(/;

/** A change beside the one that was asked for, or in its place. */
export function unrelatedChange(changes: readonly FileDiff[], request: Request): Observation | undefined {
  const code = changes.filter(({ path }) => !isProse(path) && roleOf(path, []) === 'source');
  const isPointed = code.reduce((count, { hunks }) => count + hunks.length, 0) <= MAX_HUNKS;
  const strays = request.english && isPointed ? straysIn(code, changes, request) : [];
  if (strays.length === 0) return undefined;
  return {
    kind: 'unrelated-change',
    changes: [...groupBy(strays, ({ change }) => change)].map(([{ path, hunks }, own]) => ({
      path,
      hunks: hunks.filter((hunk) => own.some((stray) => stray.hunk === hunk)),
    })),
    remark: `the turn changed ${listed(strays.map(({ name }) => name))} in ${listed(strays.map(({ change }) => change.path))}`,
  };
}

function straysIn(code: readonly FileDiff[], changes: readonly FileDiff[], request: Request): Stray[] {
  const settings = code.flatMap(settingsIn);
  const named = (strays: Setting[]) => strays.map((setting) => ({ ...setting, name: setting.key }));
  const onlySettings = code.every(({ hunks }) =>
    hunks.every((hunk) => settings.some((setting) => setting.hunk === hunk)),
  );
  const wrong = onlySettings ? wrongSettings(settings, request.clauses) : [];
  if (wrong.length > 0 || leavesOpen(request, changes)) return named(wrong);
  const beside = straySettings(settings, request.clauses);
  return beside.length > 0 ? named(beside) : strayHunks(code, changes, request);
}

/** In a file where the prompt names what one hunk did, the hunks that nothing ties to the prompt or to what it named. */
function strayHunks(code: readonly FileDiff[], changes: readonly FileDiff[], request: Request): Stray[] {
  const pieces = changes.flatMap(piecesOf);
  const touches = (left: Keywords, right: Keywords) => shared(left, right).length > 0;
  const asked = pieces.filter(({ keywords }) => touches(keywords, request.keywords));
  if (asked.length === pieces.length) return [];
  const discussed = pieces.filter(({ keywords }) => shared(keywords, request.carried()).length > 1);
  const loose = unreached(
    pieces,
    [...asked, ...discussed],
    (a, b) => touches(a.keywords, b.keywords) || uses(a, b) || uses(b, a),
  );
  return loose.filter(
    ({ change, part, keywords }) =>
      code.includes(change) &&
      asked.some((piece) => piece.change === change) &&
      keywords.size > 0 &&
      !isReformatted([part]) &&
      ![...part.removed, ...part.added].every((line) => IS_PLUMBING.test(line)),
  );
}

/** A new file is one piece, since whatever it holds belongs together. */
function piecesOf(change: FileDiff): Piece[] {
  return change.hunks.flatMap((hunk) =>
    (change.before ? byDeclaration(hunk) : [hunk]).map((part) => {
      // Not the outer scopes, which all methods of a class share.
      const keywords = keywordsOf([headOf(part) ?? part.scopes, part.removed, part.added].join('\n'));
      return { change, hunk, part, name: declaredIn(part) ?? 'other lines', keywords };
    }),
  );
}

/** Whether the declaration that one hunk is in refers to that of another, as a function does to its helper. */
function uses({ change, part }: Piece, used: Piece): boolean {
  const head = headOf(part);
  return head !== undefined && mentions(bodyOf(head, change.after ?? ''), used.name);
}
