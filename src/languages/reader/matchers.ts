import type { Claim } from '../../core/facts/tests.ts';
import { lazy } from '../../core/lazy.ts';
import { oneOf } from '../../core/words.ts';

export interface Matcher {
  name: string;
  claim: Claim;
  negated?: boolean;
  /** The expected value, where the name holds it. */
  implies?: string;
  ofSize?: boolean;
  /** A bound that the subject may reach. */
  inclusive?: boolean;
  /** Every argument is expected. Otherwise only the first is, and a message may follow. */
  variadic?: boolean;
  stricter?: readonly string[];
}

/**
 * Libraries name their matchers alike, so one vocabulary serves them all. It holds stems: names in lower case, without
 * `not` and without leading words such as `to`, `is`, `have` and `assert`.
 */
const VOCABULARY: readonly [Omit<Matcher, 'name'>, string][] = [
  [
    { claim: 'equal' },
    `be is equal equals eq eql eqls equalto strictequal deepequal deepequals deepstrictequal strictsame same sameas
     sameinstance sameinstanceas arrayequals iterableequals equalvalues exactly jsoneq listequal dictequal setequal
     tupleequal sequenceequal multilineequal equalbycomparingto equaltypeof text value values url title html
     content returnedwith lastreturnedwith resolvedwith lastresolvedwith strictequals role accessiblename
     accessibledescription accessibleerrormessage propequal matchonly matchonlystrict`,
  ],
  [
    { claim: 'equal', variadic: true },
    `containsexactly calledwith calledoncewith calledwithexactly lastcalledwith calledexactlyoncewith nthcalledwith
     calledoncewithexactly`,
  ],
  [{ claim: 'equal', implies: 'true' }, 'true'],
  [{ claim: 'equal', implies: 'false' }, 'false'],
  [{ claim: 'equal', implies: 'null' }, 'null nil nullable none nullvalue iferror noerror'],
  [{ claim: 'equal', implies: 'undefined' }, 'undefined'],
  [{ claim: 'equal', implies: 'NaN' }, 'nan'],
  [{ claim: 'equal', implies: '0' }, 'zero'],
  [{ claim: 'equal', implies: '1' }, 'one'],
  [{ claim: 'equal', implies: 'undefined', negated: true }, 'defined anything'],
  [{ claim: 'equal', implies: 'null', negated: true }, 'exist exists inthedocument attached'],
  [
    { claim: 'equal', ofSize: true },
    'length lengthof len size count calledtimes callcount returnedtimes resolvedtimes arrayofsize',
  ],
  [
    { claim: 'equal', ofSize: true, implies: '0' },
    'empty blank nullorempty emptystring emptyornullstring emptyarray emptyobject',
  ],
  [{ claim: 'equal', ofSize: true, implies: '1' }, 'calledonce'],
  [{ claim: 'equal', ofSize: true, implies: '2' }, 'calledtwice'],
  [{ claim: 'above', ofSize: true, implies: '0' }, 'called present returned resolved'],
  [{ claim: 'above', ofSize: true }, 'sizegreaterthan'],
  [{ claim: 'above', ofSize: true, inclusive: true }, 'sizegreaterthanorequalto'],
  [{ claim: 'snapshot' }, 'matchinlinesnapshot matchariasnapshot throwerrormatchinginlinesnapshot'],
  [
    { claim: 'snapshot', implies: '' },
    'matchsnapshot matchfilesnapshot snapshot screenshot throwerrormatchingsnapshot',
  ],
  [{ claim: 'close' }, 'closeto approximately almostequal almostequals indelta inepsilon'],
  [
    { claim: 'part' },
    `contain include includes match matches matchobject containequal containtext containstring containsstring
     textcontent startswith endswith startwith endwith deepinclude members partialdeepstrictequal regex regexp subset
     containsubset containsmatch matchespattern containsignoringcase equaltoignoringcase equalignoringcase oneof in anyof
     matchtypeof extend assignableto elementsmatch countequal like has strict matchstrict resolvematch propcontains
     stringincludes arrayincludes objectmatch equalignoringwhitespace containclass matchobjecttype`,
  ],
  [
    { claim: 'part', variadic: true },
    `contains containkey containkeys containvalue containvalues containsvalue containentry item items prop props
     jsproperty entry key keys property attribute attr class css calledwithmatch containsinanyorder`,
  ],
  [{ claim: 'above' }, 'greaterthan greater above gt after'],
  [{ claim: 'above', inclusive: true }, 'greaterthanorequal greaterthanorequalto greaterorequal greaterequal'],
  [{ claim: 'above', inclusive: true }, 'least atleast gte'],
  [{ claim: 'above', implies: '0' }, 'positive'],
  [{ claim: 'below' }, 'lessthan less below lt before'],
  [{ claim: 'below', inclusive: true }, 'lessthanorequal lessthanorequalto lessorequal lessequal most atmost lte'],
  [{ claim: 'below', implies: '0' }, 'negative'],
  [{ claim: 'kind' }, 'instanceof instance exactlyinstanceof typeof type a an'],
  [
    { claim: 'kind', variadic: true },
    'visible object array number function boolean finite between within string integer symbol date validdate',
  ],
  [{ claim: 'truthy' }, 'ok truthy assert invariant'],
  [{ claim: 'truthy', negated: true }, 'falsy'],
  [
    { claim: 'throws' },
    `throw throws throwerror throwsexactly throwsasync reject rejects rejected rejectedwith raises raisesregex panics
     throwanyexception`,
  ],
  [{ claim: 'fail' }, 'fail unreachable'],
];

/** Pairs within one library that make the same claim, the first less strictly. Across libraries nothing is known. */
const STRICTER: Readonly<Record<string, readonly string[]>> = {
  toEqual: ['toStrictEqual'],
  toBeTruthy: ['toBe', 'toEqual', 'toStrictEqual'],
  toBeFalsy: ['toBe', 'toEqual', 'toStrictEqual'],
  toBeDefined: ['toBeTruthy'],
  assertThrows: ['assertThrowsExactly'],
  isInstanceOf: ['isExactlyInstanceOf'],
  containsExactlyInAnyOrder: ['containsExactly'],
};

/** Stems that stand for every longer one, such as `containsExactlyEntriesOf`. */
const FAMILIES = ['containsexactly', 'contains'];

const FILLER = oneOf('to assert expect should is are does be been has have');

const stems = lazy(
  () =>
    new Map(
      VOCABULARY.flatMap(([matcher, names]) =>
        names
          .replaceAll('\n', ' ')
          .split(' ')
          .filter(Boolean)
          .map((stem) => [stem, matcher] as const),
      ),
    ),
);

const matchers = new Map<string, Matcher>();

/** What a matcher of this name claims; `other` if the name is not known. */
export function matcherNamed(name: string, negated = false): Matcher {
  const key = negated ? `!${name}` : name;
  const matcher = matchers.get(key) ?? lookUp(name, negated);
  matchers.set(key, matcher);
  return matcher;
}

function lookUp(name: string, negated: boolean): Matcher {
  const words = name.split(/_|(?=[A-Z])/).map((word) => word.toLowerCase());
  const rest = words.filter((word) => word !== 'not');
  // The last word stays, as in `toBe`.
  const stem = rest.slice(rest.findIndex((word) => !FILLER.test(word))).join('');
  const family = FAMILIES.find((start) => stem.startsWith(start)) ?? '';
  const known = stems().get(stem) ?? stems().get(family) ?? { claim: 'other', variadic: true };
  const flips = Number(negated) + Number(rest.length < words.length) + Number(known.negated ?? false);
  const stricter = Object.hasOwn(STRICTER, name) ? STRICTER[name] : undefined;
  return { ...known, name, negated: flips % 2 === 1, stricter };
}

/** For a call that asserts something, out of sight, about its arguments. */
export function helperNamed(name: string): Matcher {
  return { name, claim: 'helper', variadic: true };
}

/** For `expect(x)` with nothing after it. */
export const NO_MATCHER: Matcher = { name: '', claim: 'other' };
