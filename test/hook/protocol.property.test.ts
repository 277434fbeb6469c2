import { rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createRepo } from '../support/repo.ts';
import { createSession } from '../support/session.ts';

const FILES = ['a', 'b'];
const TESTS = [0, 1, 2];
const pathOf = (file) => `test/${file}.test.ts`;

function render(file, skipped, padding) {
  const test = (name) =>
    `it${skipped.has(name) ? '.skip' : ''}('case ${name}', () => {\n  expect(${name}()).toBe('${name}');\n});\n`;
  return '\n'.repeat(padding) + TESTS.map((index) => test(`${file}${index}`)).join('\n');
}

const steps = fc.array(
  fc.oneof(
    {
      weight: 6,
      arbitrary: fc.record({
        kind: fc.constantFrom('edit', 'shell'),
        file: fc.constantFrom(...FILES),
        toggled: fc.subarray(TESTS),
        padding: fc.nat(3),
      }),
    },
    { weight: 3, arbitrary: fc.record({ kind: fc.constantFrom('commit', 'branch', 'lose state', 'compact') }) },
  ),
  { minLength: 8, maxLength: 14 },
);

function play({ kind, file, toggled = [], padding }, repo, skipped, index) {
  for (const name of toggled.map((test) => `${file}${test}`)) if (!skipped.delete(name)) skipped.add(name);
  if (file) repo.write({ [pathOf(file)]: render(file, skipped, padding) });
  if (kind === 'branch') repo.git('checkout', '-qb', `branch-${index}`);
  if (kind === 'commit') repo.commit();
  if (kind === 'lose state') rmSync(repo.path('.vigia'), { recursive: true });
}

function report({ kind, file }, agent) {
  if (kind === 'edit') return agent.edited(pathOf(file));
  return kind === 'compact' ? agent.start('compact') : agent.shell();
}

it('tells every open finding once, and calls only repairs resolved', { timeout: 180_000 }, () => {
  const property = fc.property(steps, (script) => {
    const skipped = new Set();
    const repo = createRepo(Object.fromEntries(FILES.map((file) => [pathOf(file), render(file, skipped, 0)])));
    const agent = createSession(repo);
    let told = new Set();
    agent.shell();

    for (const [index, step] of script.entries()) {
      play(step, repo, skipped, index);
      if (step.kind === 'lose state' || step.kind === 'compact') told = new Set();
      const { model } = report(step, agent);

      const open = [...skipped];
      const fresh = open.filter((name) => !told.has(name));
      const named = [...model.matchAll(/case (\w+)/g)].map(([, name]) => name);
      const count = (pattern) => Number(pattern.exec(model)?.[1] ?? 0);
      expect(fresh).toEqual(expect.arrayContaining(named));
      expect(named.length + count(/and (\d+) more/)).toBe(fresh.length);
      expect(count(/(\d+) resolved/)).toBe([...told].filter((name) => !skipped.has(name)).length);
      expect(model.split('\n').length).toBeLessThanOrEqual(5);
      told = new Set(open);
    }
  });
  fc.assert(property, { seed: 2027, numRuns: 15 });
});
