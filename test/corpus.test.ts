import { expect, test } from 'vitest';
import { readCorpus } from '../scripts/corpus.ts';
import { groupBy } from '../src/core/collections.ts';
import { judgeFiles } from './support/judge.ts';
import { createRepo } from './support/repo.ts';

const cases = readCorpus();
/** The cases of other rules are fragments, which may use files and names that they do not show. */
const WHOLE_PROJECTS = /^(?:broken-ref|duplicate|new-dep.undeclared)\b/;
const headline = ({ severity, rule, kind, file, line }) => `${severity} ${rule}/${kind} ${file}:${line}`;

function expectFindings(report, { name, findings }) {
  const all = [...report.findings, ...(report.review ?? []).map((item) => ({ ...item, severity: 'review' }))];
  const reported = WHOLE_PROJECTS.test(name)
    ? all
    : all.filter(({ rule, kind }) => !WHOLE_PROJECTS.test(`${rule}/${kind}`));
  expect(reported.map(headline).sort()).toEqual(findings.map(headline).sort());
  for (const finding of findings) {
    const candidates = reported.filter((found) => headline(found) === headline(finding));
    expect(candidates.map(({ message }) => message)).toContainEqual(expect.stringContaining(finding.message));
  }
  // Silence counts only where the checks ran.
  const mayBeUnknown = findings.some(({ rule }) => rule === 'syntax') || name.startsWith('syntax');
  expect(report.gates.filter(({ state }) => state === 'unknown' && !mayBeUnknown)).toEqual([]);
}

async function checkThroughCli({ before, after }) {
  const repo = createRepo(before);
  repo.write({ ...Object.fromEntries(Object.keys(before).map((file) => [file, null])), ...after });
  const { stdout, stderr } = await repo.vigiaAsync(['check', '--format', 'json']);
  expect(stderr).toBe('');
  return JSON.parse(stdout);
}

// The contract's rules read the repository's specs and aliases from the disk.
const needsRepository = ({ after }) => /"(?:approval|boundaries|gates)"/.test(after['vigia.json'] ?? '');

for (const example of cases.filter((each) => !needsRepository(each))) {
  test(example.name, async () => {
    const folded = await judgeFiles(example.before, example.after);
    expectFindings(folded, example);
    expect(await judgeFiles(example.before, example.after, { fold: false })).toEqual(folded);
  });
}

const firstOfEachRule = [...groupBy(cases, ({ findings }) => findings[0]?.rule).values()].map(([first]) => first);

for (const example of new Set([...firstOfEachRule, ...cases.filter(needsRepository)])) {
  test(`${example.name}, through the CLI`, async () => expectFindings(await checkThroughCli(example), example));
}
