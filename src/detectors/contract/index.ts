import type { Check } from '../../core/check.ts';
import { boundary } from './boundary.ts';
import { frozenApi } from './frozen-api.ts';
import { anchor, scope, unapproved } from './places.ts';

export { guardOff } from './guard-off.ts';
export { obligation } from './obligation.ts';

export const placeChecks = [scope, anchor, unapproved];

export const contractChecks: readonly Check[] = [...placeChecks, frozenApi, boundary];
