import { stemmer } from 'stemmer';
import type { Change } from './change.ts';
import { before, type Turn } from './turns.ts';
import { HOUSEKEEPING } from './vocabulary.ts';
import { isEnglish, type Terms, termsOf, wordSet, wordsOf } from './words.ts';

/** What a turn was asked to do. */
export interface Request {
  /** What the person typed, less what the client put in. */
  typed: string;
  /** All that counts as asked: the prompt, the declared task, the plan, and what a follow-up answers. */
  asked: string;
  terms: Terms;
  /** The terms of the conversation just before. Never of this turn's own reply, which would excuse anything. */
  carried: Terms;
  /** The parts of `asked`, less those that forbid something or only move the work along. */
  clauses: Clause[];
  english: boolean;
}

export interface Clause {
  text: string;
  words: string[];
  /** It asks for something, where another only describes or explains. */
  asks: boolean;
}

const INJECTED = /<((?:ide|bash|local-command|system|hook|task)[_-][\w-]+)>[\s\S]*?(?:<\/\1>|$)/g;
const SLASH_COMMAND = /^(\/[\w:-]+(\s|$)|<command-(name|message)>|!)/;
const ASSENT =
  /^\W*(y(es|eah?|ep|up)?|ok(ay)?|sure|no(pe)?|go (ahead|on|for|with)|do (it|that|both|so|them|all)|continue|proceed|carry on|keep going|sounds good|agreed?|approved?|option|both|\d|[a-d][.)]|s[ií]m?|oui|ja|vale|dale|да)(?![a-z])/i;
const BACK_REFERENCE =
  /\b(it|that|this|them|these|those|again|still|same|rest|remaining|above|plan|suggest\w*|propos\w*|recommend\w*|option|step|phase|you (said|mentioned|found|described))\b/i;
const CLAUSE_BREAK =
  /[.!?;:,](?=\s|$)|\n|(?<!\S)(?:and|but|then|also|plus|while|as well as|[-–—&+])(?=\s)|\s(?=without\s)/i;
const FORBIDS = /^\W*(?:please )?(do not|don['’]?t|never|no|not|without|leave|nothing)\b/i;
const ASKS =
  /^\W*(?:please|can|could|would|let['’]?s|(?:i|we)(?:['’]d| would)? (?:want|need|like|should)|(?:now )?(?:add|make(?! sure)|fix|change|update|remove|delete|drop|use|set|give|create|write|build|implement|support|rename|move|replace|improve|increase|decrease|reduce|raise|lower|bump|adjust|tweak|turn|switch|show|hide|handle|allow|stop|speed|refactor|simplify|restyle|redesign|polish|freshen|document|correct|enable|disable|put|get|sort))\b/i;
/** A follow-up may say this much of its own, in words, and still lean on what came before. */
const FOLLOW_UP_WORDS = 6;
/** How many turns back a follow-up's task is looked for. */
export const TASK_REACH = 6;

const housekeeping = wordSet(HOUSEKEEPING, stemmer);

export function typedIn({ prompt }: Turn): string {
  return prompt.text.replace(INJECTED, '').trim();
}

/** Nothing for a turn whose request is out of sight: a slash command, a routine job, a follow-up to nothing. */
export function requestOf(turn: Turn): Request | undefined {
  const typed = typedIn(turn);
  if (!isOwnRequest(typed)) return undefined;
  const asked = askedIn(turn, TASK_REACH).join('\n');
  const terms = termsOf(asked);
  if (terms.size === 0 && isFollowUp(typed)) return undefined;
  const carried = before(turn, 2).flatMap((earlier) => [typedIn(earlier), earlier.plan, earlier.reply]);
  return {
    typed,
    asked,
    terms,
    carried: termsOf(carried.join('\n')),
    clauses: clausesOf(asked),
    english: isEnglish(asked),
  };
}

/** The prompt that set the task, which for a follow-up is an earlier one. */
export function taskOf(turn: Turn): Turn {
  const setsTask = (text: string) => !isFollowUp(text) && !isRoutine(text);
  return [turn, ...before(turn, TASK_REACH)].find((candidate) => setsTask(typedIn(candidate))) ?? turn;
}

export function isOwnRequest(typed: string): boolean {
  return typed !== '' && !SLASH_COMMAND.test(typed) && !isRoutine(typed);
}

export function pointsBack(text: string): boolean {
  return BACK_REFERENCE.test(text);
}

/** Whether something was asked for in words that no change has. Any change might then be the answer to it. */
export function leavesOpen({ clauses }: Request, changes: readonly Change[]): boolean {
  const seen = changes.flatMap((change) => [change.terms(), termsOf(change.path)]);
  const isAnswered = ({ words }: Clause) => words.some((word) => seen.some((terms) => terms.has(word)));
  return clauses.some((clause) => clause.asks && !isAnswered(clause));
}

function askedIn(turn: Turn, reach: number): string[] {
  const { previous, prompt, plan, overlaps } = turn;
  const typed = typedIn(turn);
  const own = [typed, plan, prompt.task?.goal ?? ''];
  const continues = overlaps || isFollowUp(typed) || isRoutine(typed);
  if (!previous || !continues || reach === 0) return own;
  // Only the reply that is being answered counts: older ones report on work that is done.
  return [...own, reach === TASK_REACH ? previous.reply : '', ...askedIn(previous, reach - 1)];
}

function isFollowUp(typed: string): boolean {
  const count = wordsOf(typed).length;
  if (ASSENT.test(typed) || (count === 0 && typed.split(/\s+/).length <= 3)) return true;
  // In another language, only its brevity gives a follow-up away.
  return isEnglish(typed) ? count <= FOLLOW_UP_WORDS && pointsBack(typed) : count <= 3;
}

function isRoutine(text: string): boolean {
  if (text.length > 200 || ASSENT.test(text)) return false;
  const words = wordsOf(text);
  return words.length > 0 ? words.every((word) => housekeeping().has(word)) : /^\W*(thanks?|thx)\b/i.test(text);
}

export function clausesOf(text: string): Clause[] {
  return text.split(CLAUSE_BREAK).flatMap((clause) => {
    const words = wordsOf(clause);
    if (FORBIDS.test(clause) || words.every((word) => housekeeping().has(word))) return [];
    return { text: clause.trim(), words, asks: ASKS.test(clause) };
  });
}
