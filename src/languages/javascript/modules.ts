import type { Extractors } from '../language.ts';

export const moduleFacts: Extractors = {};
