import { describe, expect, it } from 'vitest';
import { catalog, nameOf } from '../src/commands/explain/catalog.ts';
import { openRepo, scratch } from './support/repo.ts';

const explain = (...args) => openRepo(scratch()).vigia(['explain', ...args]);

describe('vigia explain', () => {
  it('lists every rule with a summary, outside a repository too', () => {
    const { stdout, status } = explain();
    expect(status).toBe(0);
    for (const rule of catalog().keys()) expect(stdout).toMatch(new RegExp(`^${rule} +[A-Z]`, 'm'));
  });

  it.each([...catalog()])('gives each kind of %s its reason, an example and what to do', (rule, kinds) => {
    const { stdout } = explain(rule);
    expect(stdout.match(/^\S+(?= \((error|warning|review)\)$)/gm)).toEqual(kinds.map(nameOf));
    expect(stdout.match(/^ {2}Example: /gm)).toHaveLength(kinds.length);
    const unwrapped = stdout.replace(/\s+/g, ' ');
    for (const { why, fix } of kinds) for (const text of [why, fix]) expect(unwrapped).toContain(text);
  });

  it('explains one kind alone', () => {
    const { stdout } = explain('stub-prod/constant');
    expect(stdout).toMatch(/^stub-prod\/constant \(warning\)\n/);
    expect(stdout).not.toContain('stub-prod/todo');
  });

  it('suggests the nearest name for one that it does not know', () => {
    expect(explain('weak-tests')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: `vigia: unknown rule 'weak-tests'; did you mean "weak-test"?\n`,
    });
  });
});
