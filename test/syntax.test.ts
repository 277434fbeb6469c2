import { describe, expect, it } from 'vitest';
import { createRepo } from './support/repo.ts';

function judged(before, after) {
  const report = JSON.parse(createRepo(before).write(after).vigia(['check', '--format', 'json']).stdout);
  return { verdict: report.verdict, findings: report.findings, ...report.gates.find(({ name }) => name === 'syntax') };
}

describe('a file that cannot be judged is neither an error nor a pass', () => {
  it.each([
    ['broken in the baseline', { 'a.ts': 'f(;\n' }, { 'a.ts': 'f(;\ng(;\n' }, 'did not parse before'],
    ['newer than the grammar', {}, { 'A.java': 'import module java.base;\nclass A {}\n' }, 'does not know'],
    ['new JSON with comments', {}, { 'tool.json': '// note\n{}\n' }, 'allows no comments'],
    ['new YAML that does not parse', {}, { 'a.yml': 'a: b: c\n' }, 'another dialect'],
    ['YAML broken in the baseline', { 'a.yml': 'a: b: c\n' }, { 'a.yml': 'a: b: d\n' }, 'did not parse before'],
    ['new JavaScript with types', {}, { 'a.js': 'export const a: number = 1;\n' }, 'another dialect'],
  ])('%s', (_, before, after, reason) => {
    expect(judged(before, after)).toMatchObject({
      verdict: 'warn',
      findings: [],
      state: 'unknown',
      reason: expect.stringContaining(reason),
    });
  });
});

it('reports conflict markers in a file that was already broken', () => {
  const { findings } = judged({ 'a.ts': 'f(;\n' }, { 'a.ts': '<<<<<<< HEAD\nf(;\n=======\ng();\n>>>>>>> topic\n' });
  expect(findings).toMatchObject([{ line: 1, message: expect.stringContaining('conflict markers') }]);
});

it('is not put off by an old line that only looks like syntax that the grammar lacks', () => {
  const file = (call) => ({ 'a.py': `def f(a):\n    x = ${call}\n    # a t"string" is new\n    return x\n` });
  expect(judged(file('g(a)'), file('g(a')).state).toBe('violated');
});

it('points at the change when the parser notices the fault far from it', () => {
  const rest = 'func b() {\n\tc()\n\td()\n\td()\n\te()\n}\n';
  const { findings } = judged(
    { 'a.go': `package a\n\nvar x = f(1)\n\n${rest}` },
    { 'a.go': `package a\n\nvar x = f(1)\n\n${rest.replace('c()', 'if c() {')}` },
  );
  expect(findings).toMatchObject([{ line: 10, message: 'missing `}` (the change starts at line 6)' }]);
});
