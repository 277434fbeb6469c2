import type { Check, ReadableChange } from '../core/check.ts';
import type { Policy } from '../core/policy.ts';
import type { Role } from '../core/roles.ts';
import { mayHoldSecrets } from '../core/secrets.ts';
import { holdsTests } from '../languages/roles.ts';

interface Group {
  /** False only where none of the group's checks can apply. */
  when(file: ReadableChange, policy: Policy): boolean;
  load(): Promise<readonly Check[]>;
}

const hasRole = ({ before, after }: ReadableChange, role: Role) => before.role === role || after.role === role;

/** In the order in which they run. Syntax goes first: nothing else can be said about a broken file. */
const GROUPS: readonly Group[] = [
  { when: (file) => file.supplies('syntaxFaults'), load: async () => [(await import('./syntax/index.ts')).syntax] },
  {
    when: (file) =>
      [file.before, file.after].some(holdsTests) ||
      file.supplies('snapshots') ||
      (hasRole(file, 'support') && file.supplies('globalMocks')),
    load: async () => (await import('./weak-test/index.ts')).testChecks,
  },
  { when: (file) => file.supplies('runner'), load: async () => [(await import('./weak-test/runner.ts')).runner] },
  {
    when: (file) => hasRole(file, 'source') && file.supplies('stubSigns'),
    load: async () => (await import('./stub-prod/index.ts')).stubChecks,
  },
  { when: ({ after }) => mayHoldSecrets(after.text), load: async () => [(await import('./secret/index.ts')).secret] },
  {
    when: (file) => file.supplies('dependencies'),
    load: async () => (await import('./new-dep/index.ts')).newDepChecks,
  },
  { when: (file) => file.supplies('easings'), load: async () => (await import('./tooling-in-code.ts')).toolingChecks },
  {
    when: (file) => (['runner', 'strictness', 'lintRules', 'agentRules'] as const).some(file.supplies),
    load: async () => (await import('./silenced/in-settings.ts')).settingsChecks,
  },
  { when: (file) => file.supplies('module'), load: async () => (await import('./project-checks.ts')).projectChecks },
  {
    when: (_, { task, approval, config }) => Boolean(task || approval || config.frozen[0] || config.boundaries[0]),
    load: async () => (await import('../contract/checks/index.ts')).contractChecks,
  },
];

/** The checks that may apply to a file. An edit loads the code of no others. */
export async function loadChecks(file: ReadableChange, policy: Policy): Promise<Check[]> {
  const groups = GROUPS.filter((group) => group.when(file, policy));
  return (await Promise.all(groups.map((group) => group.load()))).flat();
}
