/** Judged by `check` alone, over the whole task: no single file, and no half-finished change, can meet or break it. */
export const obligation = {
  rule: 'obligation',
  kind: 'unmet',
  severity: 'error',
  why: 'Each kind of task has its proof. A bugfix without a test can come back unnoticed, and a refactor that changes what the tests expect has changed behaviour.',
  fix: 'For a bugfix, add a test or assertion that fails without the fix. For a refactor, restore the expected values and make the code meet them.',
} as const;
