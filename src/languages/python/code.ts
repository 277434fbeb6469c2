import type { Extractors } from '../language.ts';

export const codeFacts: Extractors = {};
