import { baseName } from '../../../core/text.ts';
import { FEW_CLAUSES, leavesOpen, type Request } from '../asked/request.ts';
import { shared } from '../asked/words.ts';
import type { FileDiff } from '../changed/file-diff.ts';
import { isTied, likeness, link, namedShare, unreached } from '../changed/links.ts';
import { listed, type Observation } from '../flag.ts';
import { type Turn, turnsBefore } from '../turns.ts';

/** Up to this many keywords a request is pointed, and a change is small: each word that they share then counts. */
const [POINTED, SMALL] = [15, 25];
/** A turn that changes more files than this is a sweep, such as a migration, in which no file stands out. */
const MAX_FILES = 60;
/** A session keeps coming back to the files of its work for about this long. */
const RECENT_TURNS = 30;
/** Files that any work may bring with it. */
const COMPANION = /(^|\/)(change(log|s)(\.\w+)?$|\.changeset\/|\.gitignore$|go\.mod$)/i;
const SWEEPING =
  /\b(everywhere|across the|throughout|(all|every|other) (the )?(\w+ )?(file|module|function|component|page)s?|scaffold|bootstrap|set up)\b/i;
const SEVERAL_THINGS = /[,;.!?]\s|[、，；。和并及も].|\s(y|e|et|und|en|i|oraz|и|ve|dan|và|och|og|ja)\s/i;

/**
 * The files that belong neither to the request nor to the work that answers it. That work starts from the file with
 * the best support, and takes in each one whose own support and link to a member add up to 1.
 */
export function unrelatedFile(turn: Turn, request: Request): Observation | undefined {
  const changes = turn.changes();
  if (changes.length < 2 || changes.length > MAX_FILES || mayHideRequest(request, changes)) return undefined;
  if (changes.every((change) => isNamed(change, request))) return undefined;
  const supports = new Map(changes.map((change) => [change, support(change, turn, request)]));
  const best = Math.max(...supports.values());
  if (best === 0) return undefined;

  const seeds = changes.filter((change) => (supports.get(change) ?? 0) >= Math.min(best, 1));
  const joins = (change: FileDiff, member: FileDiff) => {
    // A change of few words has few to share.
    const allowance = 0.55 / Math.sqrt(change.keywords().size + 1);
    const isEnough = (supports.get(change) ?? 0) + allowance + link(change, member) >= 1;
    const isBrief =
      request.keywords.size <= POINTED && Math.min(change.keywords().size, member.keywords().size) <= SMALL;
    return isEnough || (isBrief && isTied(change, member));
  };
  const strays = unreached(changes, seeds, joins).filter(
    ({ path, keywords }) => keywords().size > 0 && !COMPANION.test(path),
  );
  if (strays.length === 0) return undefined;
  const remark = `the turn also changed ${listed(strays.map(({ path }) => path))}`;
  return { kind: 'unrelated-file', changes: strays, remark };
}

/** Whether a short prompt may ask for more than it names, or for a second thing in words that the code does not use. */
function mayHideRequest(request: Request, changes: readonly FileDiff[]): boolean {
  if (!request.english) return SEVERAL_THINGS.test(request.asked.trim());
  const { length } = request.clauses;
  return length <= FEW_CLAUSES && (SWEEPING.test(request.typed) || (length > 1 && leavesOpen(request, changes)));
}

function isNamed(change: FileDiff, { asked, keywords }: Request): boolean {
  if (asked.includes(baseName(change.path))) return true;
  if (keywords.size > POINTED) return false;
  return (
    namedShare(change.path, keywords) >= 0.5 ||
    (change.keywords().size <= SMALL && shared(change.keywords(), keywords).length > 0)
  );
}

/** The weights here and in `link` were fitted to the tuning sessions of `bench/observer`, and rounded. */
function support(change: FileDiff, turn: Turn, request: Request): number {
  const isRecent = turnsBefore(turn, RECENT_TURNS).some(({ paths }) => paths.has(change.path));
  return (
    Number(isNamed(change, request)) +
    0.75 * Math.sqrt(likeness(change.keywords(), request.keywords)) +
    0.2 * Math.sqrt(likeness(change.keywords(), request.carried())) +
    0.6 * Number(isRecent)
  );
}
