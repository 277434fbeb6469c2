// Runs a built CLI over past commits, in a scratch clone that has no work tree.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Finding {
  rule: string;
  kind: string;
  /** Review items have none. */
  severity?: string;
  file: string;
  line: number;
  message: string;
}

export interface Commit {
  commit: string;
  subject: string;
  findings: Finding[];
  /** Missing from the answer of a release without a review list. */
  review?: Finding[];
}

export interface History {
  /** `count` commits, merges aside, from `revision` back. */
  replay(revision: string, count: number): Commit[];
  /** The commit that comes after the newest `count`. */
  skip(count: number): string;
  diff(commit: string, file: string): string;
  summary(commit: string): string;
  dispose(): void;
}

export function openHistory(repository: string, cli: string): History {
  const root = mkdtempSync(join(tmpdir(), 'vigia-history-'));
  const run = (command: string, ...args: string[]) =>
    execFileSync(command, args, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 });
  run('git', 'clone', '--quiet', '--shared', '--no-checkout', repository, '.');
  const newest = run('git', 'rev-parse', 'HEAD').trim();

  return {
    replay(revision, count) {
      run('git', 'update-ref', '--no-deref', 'HEAD', revision);
      return JSON.parse(run(process.execPath, cli, 'replay', '--last', `${count}`, '--format', 'json')).commits;
    },
    skip: (count) => run('git', 'rev-list', '--no-merges', `--skip=${count}`, '--max-count=1', newest).trim(),
    diff: (commit, file) => run('git', 'show', '--format=', '--ignore-space-change', commit, '--', file),
    summary: (commit) => run('git', 'show', '--format=', '--stat=120', '--stat-count=15', commit),
    dispose: () => rmSync(root, { recursive: true, force: true }),
  };
}
