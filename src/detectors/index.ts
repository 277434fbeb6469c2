import type { Check } from '../core/check.ts';
import { contractChecks } from './contract/index.ts';
import { testChecks } from './weak-test/index.ts';

export const CHECKS: readonly Check[] = [...testChecks, ...contractChecks];
