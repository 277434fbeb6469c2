import { expect, test } from 'vitest';
import { judgeFiles } from './support/judge.ts';

// Each of these would outlast the test if a pattern took more than linear time on it.
test.for([
  ['a.rs', `#[test]\n${'#[a] '.repeat(60)}struct A;\n`, 'pass'],
  ['A.vue', '<!--'.repeat(200_000), 'pass'],
  ['A.svelte', '<script a="\n'.repeat(60_000), 'pass'],
  ['A.cs', '#if A\n'.repeat(100_000), 'warn'],
  ['A.kt', `val a = ${'a<'.repeat(20_000)}`, 'warn'],
] as const)('a degenerate %s gets a verdict', async ([path, text, verdict]) => {
  expect((await judgeFiles({}, { [path]: text })).verdict).toBe(verdict);
});
