import type { Extractors } from '../language.ts';

export const testFacts: Extractors = {};
