import type { Check } from '../../core/check.ts';
import { boundary } from './boundary.ts';
import { frozenApi } from './frozen-api.ts';
import { placeChecks } from './places.ts';

export { guardOff } from './guard-off.ts';
export { obligation } from './obligation.ts';

export const contractChecks: readonly Check[] = [...placeChecks, frozenApi, boundary];
