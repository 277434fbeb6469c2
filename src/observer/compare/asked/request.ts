import { lazy } from '../../../core/lazy.ts';
import type { FileDiff } from '../changed/file-diff.ts';
import { type Turn, turnsBefore } from '../turns.ts';
import { areHousekeeping, type Clause, clausesOf, pointsBack, withoutHandsOff } from './clauses.ts';
import { isEnglish, type Keywords, keywordsOf, wordsOf } from './words.ts';

/** What a turn was asked to do. */
export interface Request {
  /** What the person typed, less what the client put in. */
  typed: string;
  /** All that counts as asked: the prompt, the declared task, the plan, and what a follow-up answers. */
  asked: string;
  keywords: Keywords;
  /** The keywords of the conversation just before. Never of this turn's own reply, which would excuse anything. */
  carried(): Keywords;
  clauses: Clause[];
  english: boolean;
}

const INJECTED = /<((?:ide|bash|local-command|system|hook|task)[_-][\w-]+)>[\s\S]*?(?:<\/\1>|$)/g;
const SLASH_COMMAND = /^(\/[\w:-]+(\s|$)|<command-(name|message)>|!)/;
const ASSENT =
  /^\W*(y(es|eah?|ep|up)?|ok(ay)?(?!\W+(now|next)\b)|sure|no(pe)?|go (ahead|on|for|with)|do (it|that|both|so|them|all)|continue|proceed|carry on|keep going|sounds good|agreed?|approved?|option|both|\d|[a-d][.)]|s[ií]m?|oui|ja|vale|dale|да)(?![a-z])/i;
/** It is new work even in the words of a routine job: "add a merge function". */
const ADDS_A_THING = /^\W*(add|implement|build) an? /i;
/** A prompt of up to this many clauses has no room for background: each of them is there to get something done. */
export const FEW_CLAUSES = 3;
/** A follow-up may say this much of its own, in words, and still lean on what came before. */
const FOLLOW_UP_WORDS = 6;
/** How many turns back a follow-up's task is looked for. */
export const TASK_REACH = 6;

export function typedIn({ prompt }: Turn): string {
  return prompt.text.replace(INJECTED, '').trim();
}

/** Nothing for a turn whose request is out of sight: a slash command, a routine job, a follow-up to nothing. */
export function requestOf(turn: Turn): Request | undefined {
  const typed = typedIn(turn);
  if (!isOwnRequest(typed)) return undefined;
  const asked = withoutHandsOff(askedIn(turn, TASK_REACH).join('\n'));
  const keywords = keywordsOf(asked);
  if (keywords.size === 0 && isFollowUp(turn)) return undefined;
  const carried = () => turnsBefore(turn, 2).flatMap((earlier) => [typedIn(earlier), earlier.plan, earlier.reply]);
  return {
    typed,
    asked,
    keywords,
    carried: lazy(() => keywordsOf(carried().join('\n'))),
    clauses: clausesOf(asked),
    english: isEnglish(asked),
  };
}

/** The prompt that set the task, which for a follow-up is an earlier one. */
export function taskOf(turn: Turn): Turn {
  const setsTask = (candidate: Turn) => !isFollowUp(candidate) && !isRoutine(typedIn(candidate));
  return [turn, ...turnsBefore(turn, TASK_REACH)].find(setsTask) ?? turn;
}

export function isOwnRequest(typed: string): boolean {
  return typed !== '' && !SLASH_COMMAND.test(typed) && !isRoutine(typed);
}

/** Whether something was asked for in words that no change has. Any change might then be the answer to it. */
export function leavesOpen({ clauses }: Request, changes: readonly FileDiff[]): boolean {
  const seen = changes.flatMap((change) => [change.keywords(), keywordsOf(change.path)]);
  const isAnswered = ({ words }: Clause) => words.some((word) => seen.some((keywords) => keywords.has(word)));
  // No list has every verb, and a complaint asks too. What comes first is the request itself, or its background.
  const isSecondThing = ({ text }: Clause, index: number) =>
    index > 0 && clauses.length <= FEW_CLAUSES && !pointsBack(text);
  return clauses.some((clause, index) => !isAnswered(clause) && (clause.asks || isSecondThing(clause, index)));
}

function askedIn(turn: Turn, reach: number): string[] {
  const { previous, prompt, plan, overlaps } = turn;
  const typed = typedIn(turn);
  const own = [typed, plan, prompt.task?.goal ?? ''];
  const continues = overlaps || isFollowUp(turn) || isRoutine(typed);
  if (!previous || !continues || reach === 0) return own;
  // Only the reply that is being answered counts: older ones report on work that is done.
  return [...own, reach === TASK_REACH ? previous.reply : '', ...askedIn(previous, reach - 1)];
}

function isFollowUp(turn: Turn): boolean {
  const typed = typedIn(turn);
  const count = wordsOf(typed).length;
  if (ASSENT.test(typed) || (count === 0 && !ADDS_A_THING.test(typed))) return true;
  const wasAsked = /\?[^\n]*$/.test(turn.previous?.reply.trim().slice(-200) ?? '');
  if (wasAsked && count <= FOLLOW_UP_WORDS && !clausesOf(typed).some(({ asks }) => asks)) return true;
  // In another language, only its brevity gives a follow-up away.
  return isEnglish(typed) ? count <= FOLLOW_UP_WORDS && pointsBack(typed) : count <= 3;
}

function isRoutine(text: string): boolean {
  if (text.length > 200 || ASSENT.test(text) || ADDS_A_THING.test(text)) return false;
  const words = wordsOf(text);
  return words.length > 0 ? areHousekeeping(words) : /^\W*(thanks?|thx)\b/i.test(text);
}
