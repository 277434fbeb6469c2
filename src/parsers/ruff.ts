import type * as Ruff from '@astral-sh/ruff-wasm-nodejs';
import { lazy } from '../core/lazy.ts';
import { turnOffWasmOptimizer } from './engine-flags.ts';

/** Beside errors of syntax: a `return` outside any function. */
const SETTINGS = { 'target-version': 'py315', lint: { select: ['F706'] } };

const workspace = lazy(() => {
  turnOffWasmOptimizer();
  const { Workspace, PositionEncoding }: typeof Ruff = require('@astral-sh/ruff-wasm-nodejs');
  return new Workspace(SETTINGS, PositionEncoding.Utf16);
});

/** What is wrong with a Python file. Loading ruff costs as much as several edits, so ask only to confirm an error. */
export function ruffErrors(text: string): { line: number; message: string }[] {
  const diagnostics: Ruff.Diagnostic[] = workspace().check(text);
  return diagnostics.map(({ start_location, message }) => ({ line: start_location.row, message }));
}
