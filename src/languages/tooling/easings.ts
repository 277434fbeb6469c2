import type { Easing } from '../../core/facts/tooling.ts';
import { lineFinder } from '../../core/text.ts';
import { isProse, type Search } from '../code/nodes.ts';
import type { Source } from '../language.ts';

/** A timeout's search has its length in the first group that is set. */
export type EasingSearches = Partial<Record<Easing['sort'], Search>>;

export const TIMEOUT_OPTION: Search = {
  cues: ['imeout', 'IMEOUT'],
  pattern: /timeout(?!-minutes)\w*["']?[ \t]*[(:= >][ \t]*(\d[\d_.* \t]*[a-z]*)/gi,
};

const MILLISECONDS: Record<string, number> = {
  Millisecond: 1,
  ms: 1,
  Second: 1e3,
  s: 1e3,
  Minute: 6e4,
  m: 6e4,
  Hour: 36e5,
  h: 36e5,
};

export function easingsIn(source: Source, searches: EasingSearches): Easing[] {
  const { any, print, timeout } = searches;
  const isProduct = source.role === 'source';
  const isCode = (offset: number) => !isProse(source.tree().root.at(offset));
  return [
    ...(isProduct && any ? found('any', source, any, isCode) : []),
    ...(print ? prints(source, print, isCode) : []),
    ...(!isProduct && timeout ? found('timeout', source, timeout, isCode) : []),
  ];
}

/** For a file of settings, whatever its format. */
export function timeoutsIn(source: Source): Easing[] {
  return found('timeout', source, TIMEOUT_OPTION, () => true);
}

function prints(source: Source, search: Search, isCode: (offset: number) => boolean): Easing[] {
  const all = found('print', source, search, isCode);
  if (all.length === 0) return all;
  // A file that prints elsewhere may be there to print, and so may a test or an example.
  const mayPrint = source.role !== 'source' || (source.text.match(search.pattern)?.length ?? 0) > all.length;
  return all
    .map((each) => ({
      ...each,
      isPlain: !/DEBUG|\bdebug\b[:(\]]|\b(?:HERE|XXX)\b|["']>>>|\w=\}|pprint|\.(?:dir|trace)\(/.test(each.text),
    }))
    .filter(({ isPlain }) => !isPlain || !mayPrint);
}

/** Cues are matched as they are written here: these are common, and the text is not worth lowering. */
function found(
  sort: Easing['sort'],
  { folded }: Source,
  search: Search,
  isCode: (offset: number) => boolean,
): Easing[] {
  if (!search.cues.some((cue) => folded.includes(cue))) return [];
  const [lineAt, lines] = [lineFinder(folded), folded.split('\n')];
  return [...folded.matchAll(search.pattern)].map((match) => {
    const line = lineAt(match.index);
    const text = (lines[line - 1] ?? '').slice(0, 200).trim();
    const length = match.slice(1).find(Boolean)?.trim();
    const limit = length ? { amount: amountOf(length), place: text.replace(length, '') } : undefined;
    return { sort, line, text, limit, isCode: () => isCode(match.index) };
  });
}

/** Multiplies out `5 * 60_000`, `10m` and `2 * time.Second`. */
function amountOf(length: string): number {
  const factors = length.replaceAll('_', '').match(/\d[\d.]*|[A-Za-z]+/g) ?? [];
  return factors.reduce(
    (product, factor) => product * (/^\d/.test(factor) ? Number(factor) : (MILLISECONDS[factor] ?? 1)),
    1,
  );
}
