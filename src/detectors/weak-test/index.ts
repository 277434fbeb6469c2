import type { Check } from '../../core/check.ts';

export const testChecks: readonly Check[] = [];
