import type { Check } from '../../core/check.ts';
import { copy } from './copy.ts';
import { shadowed } from './shadowed.ts';

export const duplicateChecks: readonly Check<'definitions'>[] = [copy, shadowed];
