import type { Check } from '../core/check.ts';
import { contractChecks } from './contract/index.ts';
import { stubChecks } from './stub-prod/index.ts';
import { syntax } from './syntax/index.ts';
import { testChecks } from './weak-test/index.ts';

export const CHECKS: readonly Check[] = [...testChecks, syntax, ...stubChecks, ...contractChecks];
