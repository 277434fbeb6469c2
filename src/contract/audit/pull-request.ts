import { diffArrays } from 'diff';
import { committed } from '../../engine/whole-change.ts';
import type { Report } from '../../report/build.ts';
import { git } from '../../workspace/git.ts';
import type { Repo } from '../../workspace/repo.ts';
import type { Subject } from './subject.ts';

/**
 * For a pull request GitHub checks out its merge with the base, but shows annotations on the branch's own files. Where
 * the base has moved their lines, this moves the report's back.
 */
export async function onBranchLines(repo: Repo, { base, change }: Subject, report: Report): Promise<Report> {
  const { GITHUB_BASE_REF, GITHUB_SHA } = process.env;
  if (!GITHUB_BASE_REF || !base) return report;
  const [head, first, branch] = (await git(repo, ['rev-list', '--parents', '--max-count=1', 'HEAD'])).trim().split(' ');
  if (!branch || first !== base || (GITHUB_SHA ?? head) !== head) return report;

  const files = [...new Set([...report.findings, ...report.review].map(({ file }) => file))];
  const [merged, own] = await Promise.all([change.after(files), committed(repo, branch)(files)]);
  const lineMaps = new Map(
    files.map((file, index) => {
      const [from, to] = [merged[index], own[index]];
      return [file, typeof from === 'string' && typeof to === 'string' ? lineMap(from, to) : []];
    }),
  );
  const move = <T extends { file: string; line: number }>(item: T): T => ({
    ...item,
    line: lineMaps.get(item.file)?.[item.line - 1] ?? item.line,
  });
  return { ...report, findings: report.findings.map(move), review: report.review.map(move) };
}

/** For each line of `from`, its number in `to`; for one that is not there, that of the line before. */
function lineMap(from: string, to: string): number[] {
  let passed = 0;
  return diffArrays(from.split('\n'), to.split('\n')).flatMap(({ value, added, removed }) => {
    if (removed) return value.map(() => Math.max(passed, 1));
    const start = passed;
    passed += value.length;
    return added ? [] : value.map((_, index) => start + index + 1);
  });
}
