import { test } from 'vitest';
import { readCorpus } from '../scripts/corpus.mjs';
import { createRepo } from './support/repo.ts';

const place = ({ file, line, rule, kind }) => `${file}:${line} ${rule}/${kind}`;
const byPlace = (a, b) => place(a).localeCompare(place(b));

for (const { name, before, after, findings } of readCorpus()) {
  test.concurrent(name, async ({ expect }) => {
    const repo = createRepo(before);
    repo.write({ ...Object.fromEntries(Object.keys(before).map((file) => [file, null])), ...after });

    const { stdout, stderr } = await repo.vigiaAsync(['check', '--format', 'json']);

    expect(stderr).toBe('');
    const report = JSON.parse(stdout);
    expect(report.findings.sort(byPlace).map(({ fingerprint, waived, ...finding }) => finding)).toEqual(
      findings.sort(byPlace).map((finding) => ({ ...finding, message: expect.stringContaining(finding.message) })),
    );
    // Silence counts only where the checks ran.
    const mayBeUnknown = findings.some(({ rule }) => rule === 'syntax') || name.startsWith('syntax');
    expect(report.gates.filter(({ state }) => state === 'unknown' && !mayBeUnknown)).toEqual([]);
  });
}
