import { guardOff } from '../../contract/checks/index.ts';
import { RULES, type Rule } from '../../contract/rules.ts';
import { groupBy } from '../../core/collections.ts';
import type { RuleName } from '../../detectors/rules.ts';

export interface Example {
  about: string;
  /** Diffs under `=== PATH` headings, or commands. */
  lines: string[];
}

export const SUMMARIES: Record<string, string> = {
  'weak-test': 'A test checks less than it did, or no longer runs',
  syntax: 'A file does not parse',
  'broken-ref': 'Code uses a file or a name that is not there',
  duplicate: 'A new function copies or hides an existing one',
  'stub-prod': 'Production code only pretends to work',
  secret: 'A credential is in a file that git would commit',
  'new-dep': 'A dependency was added',
  silenced: 'A compiler or linter was told to look away',
  'guard-off': "Vigía's own rules were loosened during a turn",
  scope: "A change lies outside the task's scope",
  anchor: 'A test that the task is anchored on changed',
  unapproved: 'Guarded files changed while the specs are not approved',
  'frozen-api': 'An exported signature in a frozen file changed',
  boundary: 'An import crosses a declared boundary',
  obligation: 'A task lacks what its kind calls for',
  'test-failed': 'A test that the change reaches fails',
  uncovered: 'No test ran some changed lines',
  unproven: 'The new tests pass without the change',
} satisfies Record<RuleName, string>;

/** Every rule with its kinds, in the order of `SUMMARIES`. Of several checks of one kind, the first speaks for it. */
export function catalog(): Map<string, Rule[]> {
  const kinds = [...groupBy([...RULES, guardOff], nameOf).values()].flatMap((checks) => checks.slice(0, 1));
  const order = Object.keys(SUMMARIES);
  kinds.sort((a, b) => order.indexOf(a.rule) - order.indexOf(b.rule));
  return groupBy(kinds, ({ rule }) => rule);
}

export function nameOf({ rule, kind }: Rule): string {
  return `${rule}/${kind}`;
}

export function exampleOf(kind: Rule, examples: Record<string, Example>): Example | undefined {
  return examples[nameOf(kind)] ?? examples[kind.rule];
}
