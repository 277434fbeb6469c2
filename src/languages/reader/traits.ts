import { groupBy } from '../../core/collections.ts';
import type { Assertion } from '../../core/facts/tests.ts';
import { oneOf, wordsIn } from '../../core/words.ts';
import { localSourceOf, standInOf } from './origins.ts';
import type { TestFile, Value } from './scope.ts';
import type { RawAssertion } from './test-language.ts';

const WILDCARD = /\bexpect\.(?:any|anything|\w+Containing|stringMatching)\(|\b(?:any[A-Z]?\w*|notNull|isA)\(|\bANY\b/g;
const WILDCARD_WORD = /^(?:expect|any\w*|ANY|notNull|isA|eq|class|\w+Containing|stringMatching|[A-Z]\w*)$/;
const CHOICE = oneOf('oneOf toBeOneOf isOneOf isIn isAnyOf');
const ERROR_NAME = /^\(?(?:e|ex|err|npe|iae|ioe|expected|\w*(?:Err|rror|xception|hrown|hrew|aught)\w*)\b/;
const FOR_ALL = /^all\(|\.(?:every|allMatch)\(/;
/** At the start of a statement: `a.b = …`, `delete a.b`, `a.sort(`, `a.setB(`, and Go's `delete(a, …` and `sort.Ints(a`. */
const WRITE =
  /^[ \t]*(?:(\w+)([.[][^\s=(]+) =[^=]|del(?:ete)? (\w+)([.[][^\s;]+)|(\w+)\.((?:sort|pop|remove|set[A-Z])\w*)\(|(delete|(?:sort|slices|Collections|Arrays)\.\w+)\((\w+))/gm;

type Traits = Pick<
  Assertion,
  | 'wildcards'
  | 'wildcardWords'
  | 'isChoice'
  | 'onError'
  | 'ofEach'
  | 'literalSafe'
  | 'overwritten'
  | 'awaited'
  | 'localSource'
  | 'standIn'
  | 'loopsOver'
>;

/** What the spelling of an assertion tells, so that no check has to know any. */
export function traitsOf({ matcher, subject, part = '' }: RawAssertion, expected: string): Traits {
  const { name, claim } = matcher;
  const wildcards = expected.includes('(') || expected.includes('ANY') ? expected.match(WILDCARD)?.length : undefined;
  const ofEach = Boolean(subject?.inlined.endsWith(')') && FOR_ALL.test(subject.inlined));
  const written = (subject?.written ?? '') + part;
  return {
    wildcards,
    wildcardWords: wildcards ? wordsIn(expected).filter((word) => WILDCARD_WORD.test(word)) : undefined,
    isChoice: claim === 'part' ? CHOICE.test(name) : claim !== 'equal' && expected.startsWith('('),
    onError: written.endsWith('.getMessage()') || name === 'NoError' || ERROR_NAME.test(written),
    ofEach,
    loopsOver: ofEach ? /\bfor [\w,]+ in (.*)\)$/.exec(subject?.inlined ?? '')?.[1] : undefined,
    awaited: subject && isAwaited(subject),
    localSource: subject && localSourceOf(subject),
    standIn: subject && !part ? standInOf(subject.resolved) : undefined,
    literalSafe: name === 'toEqual',
    overwritten: subject && writesTo(subject),
  };
}

function isAwaited({ resolved: { node } }: Value): boolean {
  return Boolean(node.parent?.type.startsWith('await'));
}

const writesByFile = new WeakMap<TestFile, Map<string, { at: number; what: string }[]>>();

function writesTo({ scope, bare: { node } }: Value): string[] | undefined {
  const made = node.type === 'identifier' ? scope.lookUp(node.text).at(-1)?.node : undefined;
  if (!made) return undefined;
  const { file } = scope;
  const writes = writesByFile.get(file) ?? groupBy(writesIn(file.source.folded), ({ name }) => name);
  writesByFile.set(file, writes);
  const between = writes.get(node.text)?.filter(({ at }) => at >= made.end && at < node.start);
  return between?.length ? between.map(({ what }) => file.spell(what)) : undefined;
}

function writesIn(code: string) {
  return [...code.matchAll(WRITE)].map((match) => {
    const [, assigned, member, owner, deleted, receiver, method, callee, argument = ''] = match;
    const name = assigned ?? owner ?? receiver ?? argument;
    return { name, at: match.index, what: member ?? deleted ?? `${method ?? callee}()` };
  });
}
