import type { Check } from '../../core/check.ts';

export const contractChecks: readonly Check[] = [];
