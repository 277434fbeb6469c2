import { stemmer } from 'stemmer';
import { clausesOf, pointsBack } from '../asked/clauses.ts';
import { isOwnRequest, typedIn } from '../asked/request.ts';
import { nearestPassage, type Spec } from '../asked/spec.ts';
import { ENGINEERING, HOUSEKEEPING, SERVICES } from '../asked/vocabulary.ts';
import { isEnglish, keywordsOf, spelledAsOne, wordSet, wordsOf } from '../asked/words.ts';
import { listed, type Observation } from '../flag.ts';
import type { Turn } from '../turns.ts';

const BUILDS =
  /^\W*(?:(?:ok(?:ay)?|now|next|please|let['’]?s|(?:can|could|would) (?:you|we)|(?:i|we)(?:['’]d| would)? (?:also )?(?:want|need|like|should)(?: you)?(?: to)?) )*(?:add|implement|build|create|integrate|introduce|support|set up|hook up|wire up|connect|offer|accept|send|(?:let|allow) \w+|(?:i|we)(?:['’]d| would)? (?:want|need|like)(?! to| you| help))\s/i;
const WISHES =
  /\b(would be (nice|great|good)|(should|must) be able to)\b|^\W*(sync|export|store|keep|deploy|migrate)\b/i;
const USES =
  /\b(?:use|using|with|via|through|(?:switch|migrate|move|port|connect|sync|deploy|export|upload|post)\b.{0,40}\bto)\s+$/i;
/** What follows these is another system, however it is spelled. Elsewhere `QuickBooks` could be a class. */
const JOINS = /\b(?:integrate|connect|sync|hook)\b(?:.{0,40}\b(?:with|to))?\s+$/i;
/** In a title, a capital marks no name. */
const TITLE_CASE = /\b[A-Z][a-z]+(?: [A-Z][a-z]+){3}|^#/;
const FORBIDS = /^\W*(?:please )?(do not|don['’]?t|never|no|not|without|leave|nothing)\b/i;
const ONLY_TALKS =
  /^\W*(what|why|how|where|when|which|who|is|are|does|did|explain|remove|delete|drop|get rid|sin|sans|ohne|sem|quita|elimina)\b/i;
const ABOUT_THE_SPEC =
  /\b(?:update|extend|edit|change|write|amend|(?<!according )to|into) (?:the |our )?spec(?:ification|\.md)?\b(?! says)/i;
/** Code, quotes, paths, addresses and identifiers: they point at what exists, and ask for nothing. */
const LITERAL = /```[\s\S]*?(?:```|$)|`[^`\n]*`|"[^"\n]*"|(?<!\S)\S{0,200}(?:[/_@]|\.\w|\(\))\S*|\b[a-z]+[A-Z]\w*/g;
/** A long prompt asks at its start or its end, within this many characters. The middle is pasted. */
const END = 400;

const services = wordSet(SERVICES);
const generic = wordSet(`${ENGINEERING} ${HOUSEKEEPING}`, stemmer);

/** The prompt asks for a service or tool that the spec never names, or to build something of which it has no word. */
export function offSpec(turn: Turn, spec: Spec): Observation | undefined {
  const typed = typedIn(turn);
  if (!isOwnRequest(typed) || ABOUT_THE_SPEC.test(typed)) return undefined;
  const ends = typed.length > 2 * END ? `${typed.slice(0, END)}…\n…${typed.slice(-END)}` : typed;
  const prose = ends.replace(LITERAL, '…');
  const isBrief = typed.length < END / 2 && !typed.includes('?');
  const clauses = clausesOf(prose).flatMap(({ text, asks }) =>
    (asks || isBrief || BUILDS.test(text) || WISHES.test(text)) && !ONLY_TALKS.test(text) && !FORBIDS.test(text)
      ? text
      : [],
  );
  const english = isEnglish(typed);
  const names = clauses.flatMap((clause) => namesIn(clause, english)).filter((name) => newWords(name, spec) > 0);
  // Words can be missed only in a spec of the prompt's language.
  const things = english && spec.english ? clauses.flatMap((clause) => newThingIn(clause, prose, spec) ?? []) : [];
  const missing = names.length > 0 ? names : things;
  const passage = missing.length > 0 && nearestPassage(spec, keywordsOf(typed));
  if (!passage) return undefined;

  const changes = turn.changes();
  const outcome = changes.length > 0 ? `, and ${listed(changes.map(({ path }) => path))} changed` : '';
  return {
    kind: 'off-spec',
    changes,
    remark: `${spec.path} does not cover ${listed(missing)}${outcome}`,
    spec: { file: spec.path, line: passage.line, passage: passage.text },
  };
}

/** Known services, and in English whatever has a capital and is to be built, built in or used. */
function namesIn(clause: string, english: boolean): string[] {
  return [...clause.matchAll(/[A-Za-z][A-Za-z\d]+/g)].flatMap(({ 0: word, index }) => {
    const [lead, rest] = [clause.slice(0, index), clause.slice(index + word.length)];
    if (services().has(word.toLowerCase())) return word;
    if (!english || !/^[A-Z][a-z]/.test(word) || TITLE_CASE.test(clause)) return [];
    if (/^ (component|class|page|button|tab|section|type)/.test(rest)) return [];
    const isBuiltOrUsed = USES.test(lead) || (BUILDS.test(lead) && !lead.replace(BUILDS, ''));
    return JOINS.test(lead) || (isBuiltOrUsed && /^[A-Z][a-z]+$/.test(word)) ? word : [];
  });
}

/** What a clause asks to have built, if the spec has no word of it. One word is too little, unless it is all there is. */
function newThingIn(clause: string, prose: string, spec: Spec): string | undefined {
  const built = BUILDS.test(clause)
    ? clause.replace(BUILDS, '').replace(/^(support for|an? (way|option) to) /, '')
    : '';
  const [thing = ''] = built.split(/ (?:to|in|into|on|for|of|so|that|which|when|if|as|like|called|named) /, 1);
  if (/\btest|…|^(your|this|these|those) /.test(thing)) return undefined;
  // With "the", it is most likely something that the conversation already knows.
  const enough = newWords(prose, spec) > 0 && !pointsBack(prose) && !thing.startsWith('the ') ? 1 : 2;
  return newWords(thing, spec) >= enough ? `“${thing}”` : undefined;
}

/** How many telling words a text has, provided that the spec has none of them. */
function newWords(text: string, { keywords }: Spec): number {
  const words = wordsOf(text).filter((word) => !generic().has(word));
  const isKnown =
    words.some((word) => keywords.has(word)) || spelledAsOne(text).some((keyword) => keywords.has(keyword));
  return isKnown ? 0 : words.length;
}
