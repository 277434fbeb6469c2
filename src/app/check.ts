import { DEFAULT_TERMS } from '../core/terms.ts';
import { errorsFirst, findingLine } from '../protocol/line.ts';
import { commitOf, dirtyPaths } from '../workspace/git.ts';
import { currentRepo } from '../workspace/repo.ts';
import { type Command, choice, parse } from './command.ts';
import { committed, review, workTree } from './engine/review.ts';
import { print, printJson } from './terminal.ts';

export const check: Command = {
  name: 'check',
  summary: 'Give the verdict on a change, for people, git hooks and CI',
  usage: 'vigia check [--format text|json]',

  async run(args) {
    const { values } = parse(args, { format: { type: 'string' } });
    const format = choice('format', values.format, ['text', 'json']);
    const repo = currentRepo();
    const [base, paths] = await Promise.all([commitOf(repo, 'HEAD'), dirtyPaths(repo)]);
    const { verdicts } = await review({ paths, before: committed(repo, base), after: workTree(repo) }, DEFAULT_TERMS);
    const findings = verdicts.flatMap((verdict) => verdict.findings).sort(errorsFirst);
    const gates = verdicts
      .flatMap(({ evidence }) => evidence)
      .map(({ rule, state, reason }) => ({ name: rule, state, reason: reason ?? null, waived: null }));
    if (format === 'json') printJson({ schema: 1, base, findings, gates });
    else print(...findings.map(findingLine));
    return findings.some(({ severity }) => severity === 'error') ? 1 : 0;
  },
};
