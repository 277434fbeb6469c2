import type { FileDiff } from './file-diff.ts';
import type { Hunk } from './hunks.ts';

/** A named value that was changed, added or removed: a CSS declaration, a utility class, a line of configuration. */
export interface Setting {
  /** For a style, the CSS property. */
  key: string;
  isStyle: boolean;
  from?: string;
  to?: string;
  /** The text that says what it is set on: selectors, tags, sections. */
  scope: string;
  /** Its hunk changes nothing but settings, so it adjusts something that was there. */
  isTweak: boolean;
  change: FileDiff;
  hunk: Hunk;
}

type SettingValue = Pick<Setting, 'key' | 'scope'> & { value: string };

const STYLESHEET = /\.(css|scss|less|pcss)$/;
const STYLE_PROPERTY =
  /^(margin|padding|background|border|outline|font|text|line-height|letter-spacing|(row-|column-)?gap|(min-|max-)?(width|height)|color|fill|stroke|opacity|box-shadow|z-index|display|align|justify|flex|grid|transition|cursor|overflow)(-|$)/;
const DECLARATION = /(?<![\w$-])([\w$-]+)\s*:\s*([^;{}]+)(?=[;}]|$)/g;
const ASSIGNMENT =
  /(?<![\w$.-])["']?([\w$.-]+)["']?(?:: \w+(?= =))?\s*[:=]\s*\{?("[^"]*"|'[^']*'|[#\w.%/:-]+(?: \* \d+)*)(?=\s*(?:[,;})/>#]|$)| +[\w-]+=)/g;
/** A line that declares a style, in a file that is not a stylesheet. */
const STYLE_LINE = /\bstyle="|^\s*[a-z-]+: [^;,]+;$|^\s*[.#][\w-]+ \{/;
/** The types of file that have one way to write a setting: its name, then its value. */
const SYNTAXES: readonly [type: RegExp, setting: RegExp][] = [
  [STYLESHEET, DECLARATION],
  [/\.(xml|csproj|props)$/, /<([\w.-]+)>([^<]*)<\/\1>/g],
  [/\.conf$/, /^\s*([\w.-]+)[\s=:]+([^\s=:{;][^{;]*);?$/g],
];
const HAS_CLASSES = /\bclass(Name)?\s*=|@apply|\b(cn|clsx|cva|twMerge)\(/;
const UTILITY = /(?<=["'`\s])(?:[\w-]+:)*-?([a-z]+(?:-[\w./%#[\]]+)*)(?=["'`\s;])/g;
/** Tailwind's classes, and the property that each sets. The first match counts. */
const UTILITIES: readonly [RegExp, string][] = [
  [/^m[trblxyse]?-/, 'margin'],
  [/^p[trblxyse]?-/, 'padding'],
  [/^(gap|space)-/, 'gap'],
  [/^(bg|from|via|to)-/, 'background'],
  [/^text-(xs|sm|base|lg|\d?xl|\[\d)/, 'font-size'],
  [/^text-(left|center|right|justify)/, 'text-align'],
  [/^text-/, 'color'],
  [/^font-(sans|serif|mono)/, 'font-family'],
  [/^font-/, 'font-weight'],
  [/^leading-/, 'line-height'],
  [/^rounded(-|$)/, 'border-radius'],
  [/^(border|ring)(-|$)/, 'border'],
  [/^shadow(-|$)/, 'box-shadow'],
  [/^(min-|max-)?w-/, 'width'],
  [/^(min-|max-)?h-/, 'height'],
  [/^opacity-/, 'opacity'],
];
/** A longer hunk is a rewrite, and a longer line is not written by hand. */
const [MAX_LINES, MAX_LINE_LENGTH] = [40, 400];

export function settingsIn(change: FileDiff): Setting[] {
  const inStylesheet = STYLESHEET.test(change.path);
  const syntax = SYNTAXES.find(([type]) => type.test(change.path))?.[1];
  return change.hunks.flatMap((hunk) => {
    const lines = [...hunk.removed, ...hunk.added];
    if (lines.length > MAX_LINES || lines.some((line) => line.length > MAX_LINE_LENGTH)) return [];
    const [old, now] = [read(hunk.removed, syntax), read(hunk.added, syntax)];
    const isTweak = old.rest === now.rest;
    if (!isTweak && !inStylesheet) return [];
    const outer = hunk.scopes.join(' ');
    return differences(old.settings, now.settings).map(({ key, scope, from, to }) => {
      const property = key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
      const isStyle = inStylesheet || STYLE_PROPERTY.test(property);
      return { key: isStyle ? property : key, isStyle, from, to, scope: `${outer} ${scope}`, isTweak, change, hunk };
    });
  });
}

/** The settings on some lines, and the words that are left without them. */
function read(lines: readonly string[], syntax: RegExp | undefined): { settings: SettingValue[]; rest: string } {
  const settings: SettingValue[] = [];
  let [rest, opener] = ['', ''];
  for (const line of lines) {
    const found: Omit<SettingValue, 'scope'>[] = [];
    const take = (key: string | undefined, value: string, whole: string) => {
      if (key) found.push({ key, value: value.trim() });
      return key ? '' : whole;
    };
    const propertyOf = (name: string) => UTILITIES.find(([pattern]) => pattern.test(name))?.[1];
    const left = HAS_CLASSES.test(line)
      ? line.replace(UTILITY, (whole, name) => take(propertyOf(name), whole, whole))
      : line;
    const pattern = syntax ?? (STYLE_LINE.test(line) ? DECLARATION : ASSIGNMENT);
    const scope = left.replace(pattern, (whole, key, value) =>
      take(/^class(Name)?$/.test(key) ? undefined : key, value, whole),
    );
    if (/\w/.test(scope)) opener = scope;
    settings.push(...found.map((setting) => ({ ...setting, scope: opener })));
    rest += scope.replace(/\W+/g, '');
  }
  return { settings, rest };
}

function differences(old: readonly SettingValue[], now: readonly SettingValue[]) {
  const place = ({ scope, key }: SettingValue) => `${scope.replace(/\W+/g, '')} ${key}`;
  const valuesAt = (side: readonly SettingValue[], setting: SettingValue) =>
    side.flatMap((other) => (place(other) === place(setting) ? other.value : [])).join(' ') || undefined;
  return [...new Map([...old, ...now].map((setting) => [place(setting), setting])).values()]
    .map((setting) => ({ ...setting, from: valuesAt(old, setting), to: valuesAt(now, setting) }))
    .filter(({ from, to }) => from !== to);
}
