import { baseName } from '../../../core/text.ts';
import type { Clause } from '../asked/clauses.ts';
import { plainWordsOf } from '../asked/words.ts';
import type { Setting } from '../changed/settings.ts';

type Naming = readonly [phrase: RegExp, properties: RegExp];

/** How people name a style outright. Each phrase is used up by the first row that matches it. */
const EXACT: readonly Naming[] = [
  [/\b(background|bg)([ -]colou?r)?s?\b/i, /background/],
  [/\b(text|font)[ -]colou?rs?\b/i, /^color$/],
  [/\b((border[ -])?radius|round(ed|er)?|corners?)\b/i, /radius/],
  [/\b(border|outline)([ -]colou?r)?s?\b/i, /border|outline/],
  [/\b(font|text)[ -]size\b/i, /font-size|line-height/],
  [/\b(bold(er)?|(font[ -])?weight)\b/i, /font-weight/],
  [/\b(font|typeface)s?\b/i, /font|line-height/],
  [/\bmargins?\b/i, /margin/],
  [/\bpaddings?\b/i, /padding/],
  [/\bshadows?\b/i, /shadow/],
  [/\b(width|wider?|narrow(er)?)\b/i, /width/],
  [/\b(height|tall(er)?)\b/i, /height/],
];
/** Words that leave the property open. They count only in a clause that names none outright. */
const LOOSE: readonly Naming[] = [
  [/\b(spac(e|ing)|gaps?|room|tight(er|en)?|cramped|closer|apart)\b/i, /margin|padding|gap|line-height|spacing/],
  [
    /\b(colou?rs?|dark(er|en)?|light(er|en)?|red|green|blue|yellow|orange|purple|pink|gr[ae]y|black|white|teal)\b/i,
    /color|background|fill|stroke|border|shadow/,
  ],
  [/\b(size|bigger|larger|smaller|shrink|enlarge)\b/i, /width|height|size|padding|gap/],
  [/\b(cent(er|re)(e?d)?|align\w*)\b/i, /align|justify|display|flex|margin|place|position|transform|top|left|width/],
];
const NAMED = '*';

/**
 * Where a prompt asks to adjust a setting by name, the other settings that changed. Of two that fit a clause, the one
 * that fits it less was not meant: "the card's margin" is neither the card's background nor the sidebar's margin.
 */
export function straySettings(settings: readonly Setting[], clauses: readonly Clause[]): Setting[] {
  const matches = clauses.map((clause) => matchClause(clause, settings));
  if (!matches.some(({ names }) => names)) return [];
  const named = matches.flatMap(({ names, fitting }) => (names ? fitting : []));
  // "The card looks lost" is the reason for changing its margin. "The sidebar is too bright" is a request of its own.
  const meant = matches.flatMap(({ names, asks, fitting }) =>
    names || asks || !fitting.some((setting) => named.includes(setting)) ? fitting : [],
  );
  const follows = (setting: Setting) => meant.some((asked) => goesWith(setting, asked) || serves(setting, asked));
  return settings.filter((setting) => !meant.includes(setting) && !follows(setting));
}

/** The settings that fit a clause best, and whether it names one that was adjusted. */
function matchClause(clause: Clause, settings: readonly Setting[]) {
  const [properties, words] = [propertiesIn(clause.text), plainWordsOf(clause.text)];
  const fits = settings.map((setting) => ({ setting, fit: fitOf(setting, words, properties) }));
  const isBeaten = (fit: string[]) =>
    fits.some((other) => other.fit.length > fit.length && fit.every((keyword) => other.fit.includes(keyword)));
  return {
    fitting: fits.flatMap(({ setting, fit }) => (fit.length > 0 && !isBeaten(fit) ? setting : [])),
    names: fits.some(({ setting, fit }) => setting.isTweak && fit.includes(NAMED)),
    // A lone word is the rest of a list: "the margin of the card and the sidebar".
    asks: clause.asks || clause.words.length === 1,
  };
}

/** Where all that was asked is about named CSS properties, and only styles of another sort changed: those. */
export function wrongSettings(settings: readonly Setting[], clauses: readonly Clause[]): Setting[] {
  const named = clauses.map(({ text }) => namedIn(text, EXACT));
  if (named.length === 0 || named.some((properties) => properties.length === 0)) return [];
  // A property of the same sort may be another way to the same end, as a gap is to a margin.
  const related = LOOSE.filter(
    ([phrase, sort]) =>
      named.flat().some(({ source }) => sort.test(source)) || clauses.some(({ text }) => phrase.test(text)),
  );
  const sorts = [...named.flat(), ...related.map(([, sort]) => sort)];
  const isWrong = ({ key, isStyle, isTweak }: Setting) =>
    isStyle && isTweak && !key.startsWith('-') && !key.startsWith('$') && !sorts.some((sort) => sort.test(key));
  return settings.every(isWrong) ? [...settings] : [];
}

function propertiesIn(clause: string): RegExp[] {
  const exact = namedIn(clause, EXACT);
  return exact.length > 0 ? exact : namedIn(clause, LOOSE);
}

function namedIn(clause: string, namings: readonly Naming[]): RegExp[] {
  let rest = clause;
  return namings.flatMap(([phrase, properties]) => {
    const whole = rest;
    rest = rest.replace(phrase, '');
    return rest === whole ? [] : properties;
  });
}

/** What a clause says of a setting: its name, where it is, its new value. */
function fitOf(
  { key, isStyle, scope, to, change }: Setting,
  words: readonly string[],
  properties: readonly RegExp[],
): string[] {
  const inKey = isStyle && properties.length > 0 ? [] : plainWordsOf(key).filter((word) => words.includes(word));
  const isNamed = inKey.length > 0 || (isStyle && properties.some((property) => property.test(key)));
  const around = plainWordsOf(`${scope} ${baseName(change.path)} ${to ?? ''} ${key.startsWith('--') ? key : ''}`);
  return [...new Set([...(isNamed ? [NAMED] : []), ...inKey, ...words.filter((word) => around.includes(word))])];
}

/** A style added to the same element so that the asked one works: light text on the dark ground, `box-sizing`. */
function serves({ key, isStyle, from, scope, change }: Setting, asked: Setting): boolean {
  if (!isStyle || from !== undefined || change !== asked.change || scope !== asked.scope) return false;
  return key === 'color' ? asked.key.startsWith('background') : !EXACT.some(([, properties]) => properties.test(key));
}

/** One value kept in two places, a variable and its use, or a setting that made way for the asked one. */
function goesWith(setting: Setting, asked: Setting): boolean {
  const isNamesake = () => plainWordsOf(setting.key).some((word) => plainWordsOf(asked.key).includes(word));
  // Two settings seldom get the same long number by chance.
  const isCopy = !setting.isStyle && setting.to === asked.to && (/\d{3}/.test(asked.to ?? '') || isNamesake());
  const uses = (user: Setting, { key }: Setting) => `${user.from} ${user.to}`.includes(key);
  const isReplaced = setting.to === undefined && asked.from === undefined && setting.hunk === asked.hunk;
  return isCopy || isReplaced || uses(asked, setting) || uses(setting, asked);
}
