/** A piece of code, as written, for messages. */
export interface Excerpt {
  line: number;
  text: string;
}

/** One comparison in a condition. With `alternatives`, it is one of several of which any will do. */
export type Term = Pick<Assertion, 'subject' | 'written' | 'claim' | 'negated' | 'expected' | 'alternatives'>;

export interface Conditional {
  terms?: Term[];
  /** It only keeps the test from a platform other than the usual one, or from a machine that lacks a tool. */
  forPlatform?: boolean;
}

/** What changes whether or how a test runs. */
export interface Modifier extends Excerpt, Conditional {
  /** `fails` passes the test when it fails; `mock` replaces code with a stand-in. */
  effect: 'skip' | 'fails' | 'only' | 'retry' | 'mock';
  /** Set where the modifier holds only sometimes. `a || b` makes two modifiers. */
  condition?: string;
  /** For `retry`, how often. */
  count?: number;
  /** For `mock`, the call that is replaced, where `cart.*(` is all of a module. Without it, the code that the file is named after. */
  target?: string;
  /** For `mock`, the line at which the test puts the real code back. */
  lastLine?: number;
}

/** The condition of the skip that an abstract suite is under. */
export const UNLESS_EXTENDED = '!(a class extends it)';

/** The condition of the guard on a `catch` block. */
export const IF_THROWN = 'catch';

/** What may keep an assertion from running, or its failure from counting. */
export interface Guard extends Excerpt, Conditional {
  kind: 'condition' | 'exit' | 'catch' | 'unawaited' | 'uncalled' | 'uncollected' | 'after-throw';
  /** Free of formatting; empty for a guard that always holds the assertion back. */
  condition: string;
}

/**
 * What an assertion says of its subject, whatever the library: `part` is any partial match, `kind` a type or broad
 * state, `other` a matcher that no table knows and `helper` a call that asserts out of sight.
 */
export type Claim =
  | 'equal'
  | 'snapshot'
  | 'close'
  | 'part'
  | 'above'
  | 'below'
  | 'kind'
  | 'truthy'
  | 'throws'
  | 'fail'
  | 'other'
  | 'helper';

/** `subject`, `written` and `expected` are free of formatting, and all but `written` have local names inlined. */
export interface Assertion extends Excerpt {
  subject: string;
  written: string;
  claim: Claim;
  negated: boolean;
  expected: string;
  /** The claim is about how many items or calls the subject has. */
  ofSize?: boolean;
  /** As written, without the subject: `toBe(1700)`. */
  matcher: string;
  /** The matcher's name, and those of its own library that are stricter though they make the same claim. */
  name: string;
  stricter?: readonly string[];
  /** For `close`, the distance allowed; for `above` and `below`, how far past `expected` the subject may be. */
  slack?: number;
  /** How many parts of `expected` match anything. */
  wildcards?: number;
  /** The words of `expected` that may only spell those parts. */
  wildcardWords?: string[];
  /** `expected` lists values or types, of which any one will do. */
  isChoice?: boolean;
  /** The subject is an error that was caught or returned, or its message. */
  onError?: boolean;
  /** It says that something holds for every item of a collection. */
  ofEach?: boolean;
  /** For a literal, the matcher is as strict as its `stricter` forms. */
  literalSafe?: boolean;
  /** What the test does to the subject between getting it and asserting: `.id` if it sets or deletes that, `sort()`. */
  overwritten?: string[];
  /** How many other outcomes satisfy it, as in `a || b`. */
  alternatives?: number;
  /** The types that include the expected one. */
  supertypes?: readonly string[];
  /** It cannot fail: `plainly`, or `in effect`, which a new test may have its reasons for. */
  vacuous?: 'plainly' | 'in effect';
  /** It may be plumbing, such as `if (error) throw error`: it can stand in for an assertion, but is never missed. */
  incidental?: boolean;
  /** It only says that a call went well, and later assertions check what the call did. */
  isPrecondition?: boolean;
  /** The subject is what a promise gives. */
  awaited?: boolean;
  /** The subject comes from a function or class of this name, which the test file defines without the project's help. */
  localSource?: string;
  /** It is tried again until it holds. */
  retried?: boolean;
  /** It runs once for each item of this, and so not at all if there is none. */
  loopsOver?: string;
  /** That collection is a choice among the items of another. */
  loopIsFiltered?: boolean;
  /** It is in a listener or the like, which the call of this name may never call. */
  inCallbackOf?: string;
  /** The subject is a fixed `answer` that the test put into a stand-in, or comes from its `override` of a method. */
  standIn?: 'answer' | 'override';
  guards: readonly Guard[];
  /** The conditions around it, or on exits before it, that are no guards, since the test checks something either way. */
  arms?: string[];
  /** The test's call of the helper that holds the assertion. */
  call?: Excerpt;
  /** That helper's own call of another, where the assertion lies deeper. */
  innerCall?: Excerpt;
}

export interface Row extends Excerpt {
  /** Free of formatting. */
  values: string;
}

/** Entries stand alone: each has the modifiers of the suites around it, and the assertions of the helpers it calls. */
export interface Test {
  /** The file is a suite with no title. A `helper` is a function that no test of the file calls. */
  kind: 'test' | 'suite' | 'hook' | 'helper';
  title: string;
  /** The titles of the suites around it. */
  path: string[];
  /** The classes that a suite extends. */
  bases?: string[];
  line: number;
  lastLine: number;
  /** Equal for bodies that differ only in formatting and comments; empty without a body. */
  digest: string;
  /** The names and values in the body, less those of the language and its test libraries. */
  words: string[];
  /** The names of the file's helpers that it calls, and the words in them. */
  helperWords: string[];
  modifiers: Modifier[];
  assertions: Assertion[];
  /** The calls that it makes for their effect alone, and that are not known to assert, with local names inlined. */
  calls: string[];
  /** It seems to check without an assertion: it waits to be told that it is done, say, or expects a type error. */
  checksOtherwise?: boolean;
  /** It fails unless this many assertions have run. */
  plannedCount?: string;
  /** All that it runs is in its own file, or comes with the language. */
  standsAlone?: boolean;
  /** For a `helper`: it has the name and the form of a test. */
  looksLikeTest?: boolean;
  /** It lets time pass, or polls. */
  waits?: boolean;
  /** The conditions under which its loops pass over an item. */
  exemptions: Guard[];
  /** The rows of the tables that drive it, where they can be read. */
  rows?: Row[];
  /** It runs over a table whose rows cannot be read. */
  hiddenRows?: boolean;
  /** What it calls those tables. */
  tableNames?: string[];
}

export interface Snapshot {
  name: string;
  line: number;
  digest: string;
}

export interface TestFacts {
  tests: Test[];
  /** The tests, with the helpers, tables and base classes of these names read from the files that have them. */
  testsFollowing(names: ReadonlySet<string>): Test[];
  /** The entries up to the first test, which is left unread. It is a cheap way to tell whether there is one. */
  untilFirstTest: Test[];
  /** What a file that runners load before all tests puts stand-ins in the place of. */
  globalMocks: Modifier[];
  snapshots: Snapshot[];
}
