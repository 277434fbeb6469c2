import { surplus } from '../../../core/collections.ts';
import type { Assertion, Test } from '../../../core/facts/tests.ts';
import { calleeWords, wordsIn } from '../../../core/words.ts';
import { coverage, type Matching, type Pair } from '../match/matching.ts';
import { BARE, BROAD, EXACT, hasSameSubject, isPartOf, PARTIAL, rankOf, truthOf } from '../match/strength.ts';
import { assertionWords, union, wordsOf } from '../match/words.ts';

const ERROR_NAME = /^\(?(?:e|ex|err|npe|iae|ioe|expected|\w*(?:rror|xception|hrown|hrew|aught)\w*)\b/;
const FOR_ALL = /^all\(|\.(?:every|allMatch)\(/;
const CALLBACK = /(?:[=-]>|\bfunc(?:tion)?\([^()]*\))\{/;
const LOGGING = /^(?:console|System|print|log|fmt\.|t\.Log)/;

/** Returns a function that tells whether something new in a test does the work of an assertion with no successor. */
export function standIns({ before, after }: Pair<Test>, matching: Matching<Assertion>): (lost: Assertion) => boolean {
  const spelling = ({ matcher, written, expected }: Assertion) => `${calleeWords(matcher)} ${written} ${expected}`;
  const fresh = surplus(after.assertions, before.assertions, spelling);
  const newHelpers = matching.after.filter(({ claim }) => claim === 'helper');
  const newCalls = surplus(after.calls, before.calls, (call) => calleeWords(call).at(-1) ?? '');
  const respelled = matching.pairs.filter((pair) => pair.before.written !== pair.after.written);
  const rewritten = [...matching.before, ...respelled.map((pair) => pair.before)];
  const hasNewLoop = after.hiddenRows && !before.hiddenRows;
  const hasNewCode = coverage([...after.words, ...after.helperWords], union([wordsOf(before), before.helperWords])) < 1;

  // A check that something is there guards its use, and goes when that is rewritten.
  const wasGuard = (lost: Assertion) =>
    rewritten.some((old) => isPartOf(old, lost) || (old !== lost && uses(old, lost)));
  const guardedReplacedName = (lost: Assertion) =>
    !after.words.includes(lost.subject) &&
    matching.pairs.some((pair) => uses(pair.before, lost) && !uses(pair.after, lost));

  return (lost) =>
    fresh.some((now) => absorbs(now, lost) || (hasNewLoop && now.claim === lost.claim)) ||
    newHelpers.some((helper) => !helper.incidental || coverage(wordsIn(lost.subject), assertionWords(helper)) >= 0.5) ||
    newCalls.some((call) => isHandedTo(call, lost)) ||
    isInMovedHelper(lost, after) ||
    isImpliedInChain(lost, matching) ||
    (rankOf(lost) === BARE && ((fresh.length > 0 && wasGuard(lost)) || guardedReplacedName(lost))) ||
    // Set-up that is replaced takes its `if err != nil` with it.
    (hasNewCode && isNoError(lost));
}

const uses = ({ subject }: Assertion, other: Assertion) => wordsIn(subject).includes(other.subject);

function absorbs(now: Assertion, lost: Assertion): boolean {
  if (now.vacuous) return false;
  // A bare `fail()` ends a search by hand, which a matcher can do.
  if (lost.claim === 'fail') return rankOf(now) >= PARTIAL;
  const [was, is] = [rankOf(lost), rankOf(now)];
  if (isPartOf(lost, now)) return ownerAbsorbs(now, lost);
  if (hasSameSubject(lost, now))
    return (was < is && (is === EXACT || was <= BROAD)) || (repeatsValue(now, lost) && is >= Math.min(was, PARTIAL));
  return isPartOf(now, lost) ? partAbsorbs(now, lost) : otherSubjectAbsorbs(now, lost);
}

const repeatsValue = (now: Assertion, { expected }: Assertion) =>
  expected !== '' && coverage(wordsIn(expected), assertionWords(now)) === 1;

function ownerAbsorbs(now: Assertion, lost: Assertion): boolean {
  const namesMember = assertionWords(now).has(wordsIn(lost.subject).at(-1) ?? '');
  const coversAll = rankOf(now) === EXACT || (now.claim === 'throws' && now.expected !== '');
  return coversAll || (rankOf(now) >= PARTIAL && (repeatsValue(now, lost) || namesMember));
}

function partAbsorbs(now: Assertion, lost: Assertion): boolean {
  // A call that must not happen has no arguments to check.
  if (now.name === 'called' && now.claim === 'equal' && now.expected === '0') return true;
  // To check a part is to check that its owner is there.
  const is = rankOf(now);
  return rankOf(lost) <= BROAD || (is >= PARTIAL && repeatsValue(now, lost)) || (is === EXACT && Boolean(lost.ofSize));
}

function otherSubjectAbsorbs(now: Assertion, lost: Assertion): boolean {
  const [was, is] = [rankOf(lost), rankOf(now)];
  if (isAboutError(lost) && (now.claim === 'throws' || isAboutError(now)))
    return repeatsValue(now, lost) || was <= BROAD || truthOf(lost) !== undefined || now.expected.startsWith('/');
  // A value that was checked is now the key that another is looked up by.
  if (lost.expected.startsWith('"') && now.written.includes(`[${lost.expected}]`)) return is >= was;
  // As `expect([a, b]).toEqual([1, 2])` does.
  const gathers =
    now.subject.length > lost.subject.length && coverage(wordsIn(lost.subject), assertionWords(now)) === 1;
  return gathers && (is >= PARTIAL || isOfEach(now)) && (repeatsValue(now, lost) || now.claim === 'snapshot');
}

/** `all(word in text for word in words)`. */
export function isOfEach(assertion: Assertion): boolean {
  return truthOf(assertion) === true && FOR_ALL.test(assertion.subject);
}

function isAboutError({ written }: Assertion): boolean {
  return written.endsWith('.getMessage()') || ERROR_NAME.test(written);
}

function isNoError({ claim, negated, expected, written, name }: Assertion): boolean {
  const isError = written === 'err' || written.endsWith('Err') || name === 'NoError';
  return isError && claim === 'equal' && expected === 'null' && !negated;
}

/** Whether a call of unknown code is given all that an assertion was, as a helper from another file would be. */
function isHandedTo(call: string, { claim, negated, subject, expected }: Assertion): boolean {
  // Code that throws fails its test without being told to.
  if (claim === 'throws') return negated && call === subject;
  // What a callback does has been read, and is not given to anything.
  const [given, names, values] = [wordsIn(call.split(CALLBACK, 1).join()), wordsIn(subject), wordsIn(expected)];
  const isOnSubject = given[0] === names[0];
  if (isOnSubject || values.length === 0 || LOGGING.test(call)) return false;
  return coverage(values, new Set(given)) === 1 && coverage(names, new Set(given)) >= 0.6;
}

/** Whether the test still calls the helper that held the assertion, and that helper has left the file. */
function isInMovedHelper({ call }: Assertion, { words, helperWords }: Test): boolean {
  const name = calleeWords(call?.text ?? '').at(-1) ?? '';
  return words.includes(name) && !helperWords.includes(name);
}

/** As `hasSize(2)` is in `assertThat(docks).hasSize(2).containsExactly(north, east)`. */
function isImpliedInChain(lost: Assertion, { pairs }: Matching<Assertion>): boolean {
  if (!lost.ofSize && rankOf(lost) > BARE) return false;
  const isLink = ({ line, text, subject }: Assertion) =>
    line === lost.line && text === lost.text && subject === lost.subject;
  return pairs.some(
    ({ before, after }) => isLink(before) && (rankOf(after) === EXACT || (!lost.ofSize && rankOf(after) > BARE)),
  );
}
