// Raised by `vigia verify`, from what the project's own tests show.

export const testFailed = {
  rule: 'test-failed',
  kind: 'failed',
  severity: 'error',
  why: 'A test that the change reaches fails, or its file does not load. Only `vigia verify` runs tests.',
  fix: 'Mend the code. If the test is what is wrong, tell the person why before changing it.',
} as const;

export const uncovered = {
  rule: 'uncovered',
  kind: 'lines',
  severity: 'warning',
  why: 'The tests pass, but none of them ran these changed lines, so their passing says nothing about them.',
  fix: 'Add a test that takes this path, or remove the lines if nothing can.',
} as const;

export const unproven = {
  rule: 'unproven',
  kind: 'passes-before',
  severity: 'warning',
  why: 'Code and tests both changed, and every new or changed test passes on the old code too. Undoing the change would go unnoticed.',
  fix: 'Add an assertion that fails without the change. A refactor has none, and needs none.',
} as const;

export const oldTestFails = {
  rule: 'unproven',
  kind: 'old-test-fails',
  severity: 'review',
  why: 'A test was rewritten or removed, and its old form fails on the new code: behaviour that was promised has changed.',
  fix: 'Check that the new behaviour is what was asked for.',
} as const;

export const EVIDENCE_RULES = [testFailed, uncovered, unproven, oldTestFails];
