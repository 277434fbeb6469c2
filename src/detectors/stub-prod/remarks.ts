import type { Change } from '../../core/check.ts';
import { overlap, surplus } from '../../core/collections.ts';
import type { Comment } from '../../core/facts/code.ts';
import { gist, longestWord, withoutMoved } from '../novelty.ts';

/** The part of a comment that admits to unfinished work. */
export interface Remark {
  kind: 'todo' | 'placeholder' | 'elision';
  line: number;
  /** The last line of its comment. */
  endLine: number;
  text: string;
}

/** A comment that shares this much of its words with one that is gone was reworded. */
const REWORDED = 0.6;

const any = (flags: string, ...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), flags);

/** Every pattern runs on a comment whose words are one space apart, so that wrapping changes nothing. */
const patterns = () => ({
  todo: any(
    'g',
    /(?<=^|\n|[.;!(-] ?)(?<!\w\.)(?:TODO|FIXME)\b(?![ -](?:lists?|items?|apps?|comments?|status|state|column)\b|['"`,/]| [|=>→]| ->)/,
    /(?<= )(?:TODO|FIXME)(?=:|\(\S+\))/,
    /(?<=^|\n)(?<!(?:Args|Attributes|Parameters):\n[\s\S]{0,500})(?:[Tt]o-?[Dd]o|[Ff]ix[Mm]e)(?=:(?! [A-Z]\w*[,;[])|\(|$| -| (?:implement|add|fix|handle|remove|replace|support)\b)/,
    /@(?:todo|fixme|TODO)\b/,
  ),
  elision: any(
    'i',
    /(?:\.\.\.|…) ?\(?(?:the )?(?:rest|remainder|remaining|existing|previous|other|same|unchanged|keep)\b[^.…]{0,60}(?:\.\.\.|…|$)/,
    /^\(?(?:the )?(?:rest|remainder) of (?:the |your )?(?:\w+ )?(?:code|file|implementation|function|method|class|component|logic|module)s?(?: (?:goes |remains? |stays? |is )?(?:here|unchanged|the same|as before|as is|omitted))?[ .…)]*$/,
    /^\(?(?:existing|previous|other|remaining) (?:code|methods|functions|logic|imports|implementation) (?:(?:goes |remains? |stays? )?(?:here|unchanged|the same|as before|omitted)|\.\.\.|…)[ .…)]*$/,
    /\b(?:code|implementation|rest|methods|body) (?:omitted|truncated|elided) for brevity/,
  ),
  placeholder: any(
    'i',
    /\bin (?:a|the) (?:real|full|complete|proper|actual|production)(?:[ -](?:world|life|production))? (?:implementation|version|(?:app|application|system|scenario|project|product|service|environment|setup)\b(?=,| (?:this|we|you|it)\b))/,
    /\b(?:a|the) (?:real|full|production|actual) (?:implementation|version|app|system) (?:would|will go|goes)\b/,
    /\bin (?:production|reality|real life),? (?:this|we|you|it)(?: would|['’]d)\b/,
    /\bfor now,? (?:we(?:['’]ll)? |let['’]s )?(?:just |simply |always )*(?:return|pretend|hard-?code|simulate|mock|stub|fake)\b/,
    /\b(?:hard-?coded|mocked|stubbed|stub|faked|placeholder|dummy|simulated|simplified)(?: (?!is |are )[\w-]+){0,2} (?:for now|until (?:we|the (?:real|api|backend))\b|for (?:the )?demo)/,
    /\b(?:placeholder|dummy|temporary) (?:implementation|logic)\b/,
    /(?<=^|\n)(?:an? )?(?:mock|stub|fake|simulated?) (?:an? |the )?(?:implementation|data|response|api call)\b/,
    /(?<=^|\n)(?:this is )?(?:just |only )?(?:an? )?(?:temporary )?(?:placeholder|stub)(?:[.!]?$|:| [-–—]|, | for (?:the )?(?:real|actual|future))/,
    /(?<=^|\n)(?:not (?:yet )?implemented(?: yet)?|unimplemented|to be implemented|implement (?:me|this|later))(?:[.!]?$|[:,;]| later| [-–—])/,
    /\b(?:will|to) be implemented (?:later|soon|in (?:a|the) (?:future|later|next))/,
    /\b(?:your|actual|real) (?:\w+ )?(?:code|logic|implementation) here\b|\b(?:logic|implementation) (?:goes|would go) here\b/,
    /\breplace (?:this |it |me )?with (?:an? |the |your )?(?:real|actual) (?:\w+ )?(?:implementation|logic|data|call|api|query)/,
    /\b(?:to (?:make|get)|so(?: that)?) (?:the )?tests? (?:to |will )?pass/,
  ),
});

let compiled: ReturnType<typeof patterns> | undefined;

export function newRemarks(change: Change<'comments'>): Remark[] {
  const [before, after] = [change.before.facts.comments, change.after.facts.comments];
  const textOf = ({ text }: Comment) => text;
  const written = surplus(after, before, textOf).flatMap(remarksIn);
  if (written.length === 0) return [];
  const erased = surplus(before, after, textOf).flatMap(remarksIn);

  const keyOf = ({ text }: Remark) => gist(text);
  const unclaimed = new Set(surplus(erased, written, keyOf));
  const fresh = surplus(written, erased, keyOf).filter((remark) => {
    change.tick();
    const original = [...unclaimed].find(({ text }) => overlap(wordsOf(text), wordsOf(remark.text)) >= REWORDED);
    return !(original && unclaimed.delete(original));
  });
  return withoutMoved(fresh, change, {
    itemsOf: ({ facts }) => facts.comments?.flatMap(remarksIn),
    keyOf,
    traceOf: ({ text }) => longestWord(text),
  });
}

function remarksIn(comment: Comment): Remark[] {
  compiled ??= patterns();
  const lines = comment.text.split('\n').map((line) => line.trim().replace(/\s+/g, ' '));
  const text = lines.join('\n');
  const remark = (kind: Remark['kind'], from: number, to?: number): Remark => ({
    kind,
    line: comment.line + text.slice(0, from).split('\n').length - 1,
    endLine: comment.line + lines.length - 1,
    text: (text.slice(from, to).split('\n\n')[0] ?? '').replaceAll('\n', ' ').trim(),
  });

  const markers = [...text.matchAll(compiled.todo)].map(({ index }) => index);
  if (markers.length > 0) return markers.map((from, nth) => remark('todo', from, markers[nth + 1]));

  const start = text.search(/\S/);
  // Examples in documentation leave things out on purpose.
  if (start < 0 || /@example|```|<pre>|>>> /.test(text)) return [];
  const prose = text.slice(start).trimEnd().replaceAll('\n', ' ');
  for (const kind of ['elision', 'placeholder'] as const) {
    const at = prose.search(compiled[kind]);
    if (at >= 0) return [remark(kind, text.lastIndexOf('\n', start + at) + 1)];
  }
  return [];
}

function wordsOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
}
