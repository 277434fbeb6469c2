import type { Check } from '../../core/check.ts';

export { guardOff } from './guard-off.ts';
export { obligation } from './obligation.ts';

export const contractChecks: readonly Check[] = [];
