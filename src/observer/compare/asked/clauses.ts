import { stemmer } from 'stemmer';
import { HOUSEKEEPING } from './vocabulary.ts';
import { wordSet, wordsOf } from './words.ts';

export interface Clause {
  text: string;
  words: string[];
  /** It asks for something, where another only describes or explains. */
  asks: boolean;
}

const CLAUSE_BREAK =
  /[.!?;:,](?=\s|$)|\n|(?<!\S)(?:and|but|then|also|plus|while|as well as|[-–—&+])(?=\s)|\s(?=without\s)/i;
const ASKS =
  /^\W*(?:please|can|could|would|let['’]?s|(?:i|we)(?:['’]d| would)? (?:want|need|like|should)|(?:now )?(?:add|make(?! sure)|fix|change|update|remove|delete|drop|use|set|give|create|write|build|implement|support|rename|move|replace|improve|increase|decrease|reduce|raise|lower|bump|adjust|tweak|turn|switch|show|hide|handle|allow|stop|speed|refactor|simplify|restyle|redesign|polish|freshen|document|correct|enable|disable|put|get|sort))\b/i;
const BACK_REFERENCE =
  /\b(it|that|this|them|these|those|again|still|same|rest|remaining|above|plan|suggest\w*|propos\w*|recommend\w*|option|step|phase|you (said|mentioned|found|described))\b/i;
/** As in "a function that sorts", where it points at nothing. */
const RELATIVE_THAT = /\ban? (?:[\w-]+ ){1,3}that\b/gi;
/** "Don't touch the banner", up to the end of its clause. "Don't show the banner" asks for a change. */
const HANDS_OFF =
  /\b(?:but not|(?:do not|don['’]?t|never|without) (?:touch|chang|modify|edit|alter)(?:e|ing)?)\b(?:(?![.!?;,]\s| but | and | just ).){0,80}/gi;
const LEAVE_ALONE = /\b(?:leave|keep) (?:\S+ ){1,5}?(?:alone|untouched|unchanged|as (?:it )?is)\b/gi;

const housekeeping = wordSet(HOUSEKEEPING, stemmer);

/** Less those that only move the work along. */
export function clausesOf(text: string): Clause[] {
  return text.split(CLAUSE_BREAK).flatMap((clause) => {
    const words = wordsOf(clause);
    return areHousekeeping(words) ? [] : { text: clause.trim(), words, asks: ASKS.test(clause) };
  });
}

export function areHousekeeping(words: readonly string[]): boolean {
  return words.every((word) => housekeeping().has(word));
}

export function pointsBack(text: string): boolean {
  return BACK_REFERENCE.test(text.replace(RELATIVE_THAT, ''));
}

/** To name what must be left alone is not to ask for it. */
export function withoutHandsOff(text: string): string {
  return text.replace(HANDS_OFF, '').replace(LEAVE_ALONE, '');
}
