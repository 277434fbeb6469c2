/** What the session and the reports may know about a finding. They ask these, and never compare a rule's name. */
export interface Traits {
  /** It says that the tests check less than they did. */
  aboutTests?: true;
  /** The file does not parse. That hides all else in it, and is told once for the file, wherever the fault moves. */
  breaksFile?: true;
  /** It is told once for a change, however many files have it. */
  oncePerChange?: true;
  /** What is missing may only have moved to a file that has not been seen yet. */
  mayBeMove?: true;
  /** Only a whole task can meet or break it. */
  wholeTask?: true;
  /** Touching the file is the finding, whatever the edit. */
  aboutPlace?: true;
  /** Only running the project's tests can show it. */
  needsRun?: true;
}

interface Rule extends Traits {
  /** The kinds that have traits of their own. */
  kinds?: Record<string, Traits>;
}

/** Every rule, in the order of the manual. Importing this loads no check. */
const RULES = {
  'weak-test': {
    aboutTests: true,
    kinds: { snapshots: { oncePerChange: true }, 'test-removed': { mayBeMove: true } },
  },
  syntax: { breaksFile: true },
  'broken-ref': {},
  duplicate: {},
  'stub-prod': {},
  secret: {},
  'new-dep': {},
  silenced: {},
  'guard-off': {},
  scope: { aboutPlace: true },
  anchor: { aboutPlace: true },
  unapproved: { aboutPlace: true },
  'frozen-api': {},
  boundary: {},
  obligation: { wholeTask: true },
  'test-failed': { needsRun: true },
  uncovered: { needsRun: true },
  unproven: { needsRun: true },
} satisfies Record<string, Rule>;

export type RuleName = keyof typeof RULES;

/** Takes a check, a finding or evidence. A gate, or a rule of another version, has no traits. */
export function traitsOf({ rule, kind = '' }: { rule: string; kind?: string }): Traits {
  const { kinds, ...traits }: Rule = RULES[rule as RuleName] ?? {};
  return { ...traits, ...kinds?.[kind] };
}
