import type { CodeFacts } from './code.ts';
import type { ModuleFacts } from './modules.ts';
import type { TestFacts } from './tests.ts';
import type { ToolingFacts } from './tooling.ts';

/** All that checks may know about a file: plain data, the same for every language. */
export interface Facts extends TestFacts, CodeFacts, ModuleFacts, ToolingFacts {}

export type FactName = keyof Facts;
