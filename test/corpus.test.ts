import { test } from 'vitest';
import { readCorpus } from '../scripts/corpus.mjs';
import { createRepo } from './support/repo.ts';

const headline = ({ severity, rule, kind, file, line }) => `${severity} ${rule}/${kind} ${file}:${line}`;

for (const { name, before, after, findings } of readCorpus()) {
  test.concurrent(name, async ({ expect }) => {
    const repo = createRepo(before);
    repo.write({ ...Object.fromEntries(Object.keys(before).map((file) => [file, null])), ...after });

    const { stdout, stderr } = await repo.vigiaAsync(['check', '--format', 'json']);

    expect(stderr).toBe('');
    const report = JSON.parse(stdout);
    expect(report.findings.map(headline).sort()).toEqual(findings.map(headline).sort());
    for (const finding of findings) {
      const candidates = report.findings.filter((found) => headline(found) === headline(finding));
      expect(candidates.map(({ message }) => message)).toContainEqual(expect.stringContaining(finding.message));
    }
    // Silence counts only where the checks ran.
    const mayBeUnknown = findings.some(({ rule }) => rule === 'syntax') || name.startsWith('syntax');
    expect(report.gates.filter(({ state }) => state === 'unknown' && !mayBeUnknown)).toEqual([]);
  });
}
