import { contractChecks } from '../contract/checks/index.ts';
import type { Check } from '../core/check.ts';
import { referenceChecks } from './broken-ref/index.ts';
import { undeclaredImport } from './broken-ref/undeclared.ts';
import { duplicateChecks } from './duplicate/index.ts';
import { newDepChecks } from './new-dep/index.ts';
import { secret } from './secret/index.ts';
import { silencedChecks } from './silenced/index.ts';
import { stubChecks } from './stub-prod/index.ts';
import { syntax } from './syntax/index.ts';
import { testChecks } from './weak-test/index.ts';
import { runnerChecks } from './weak-test/runner.ts';

export const CHECKS: readonly Check[] = [
  ...testChecks,
  ...runnerChecks,
  syntax,
  ...referenceChecks,
  ...duplicateChecks,
  ...stubChecks,
  secret,
  ...newDepChecks,
  undeclaredImport,
  ...silencedChecks,
  ...contractChecks,
];
