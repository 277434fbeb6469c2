import type { Check } from '../core/check.ts';
import { referenceChecks } from './broken-ref/index.ts';
import { undeclaredImport } from './broken-ref/undeclared.ts';
import { duplicateChecks } from './duplicate/index.ts';

/** The checks that read a file as a module of its project. They are loaded together. */
export const projectChecks: readonly Check[] = [...referenceChecks, undeclaredImport, ...duplicateChecks];
