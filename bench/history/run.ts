// Replays real commits through the built CLI and scores what it says against labels. See README.md.
import { basename, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { groupBy } from '../../src/core/collections.ts';
import { type Label, labelOf, nameOf, readLabels } from './labels.ts';
import { type Commit, type Finding, type History, openHistory } from './replay.ts';
import { type Score, score, table } from './score.ts';

const { values: options, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: {
    last: { type: 'string', default: '300' },
    skip: { type: 'string', default: '0' },
    rule: { type: 'string' },
    labelled: { type: 'boolean' },
    lines: { type: 'string', default: '80' },
    labels: { type: 'string', default: join(import.meta.dirname, 'labels') },
    cli: { type: 'string', default: join(import.meta.dirname, '../../bin/vigia.cjs') },
  },
});
if (repositories.length === 0) {
  console.error(
    'usage: run.ts REPO… [--last N] [--skip N] [--rule RULE] [--labelled] [--lines N] [--labels DIR] [--cli FILE]',
  );
  process.exit(2);
}

const FINDINGS_SHOWN = 5;

const counts = ({ rule, severity }: Finding) => (options.rule ? rule === options.rule : severity === 'error');

console.log(table(new Map(repositories.map((path) => [basename(resolve(path)), measure(resolve(path))]))));

function measure(repository: string): Score {
  const name = basename(repository);
  const labels = readLabels(options.labels, name).filter(({ finding }) => finding.startsWith(options.rule ?? ''));
  const history = openHistory(repository, resolve(options.cli));
  try {
    const commits = options.labelled
      ? [...new Set(labels.map(({ commit }) => commit))].flatMap((commit) => history.replay(commit, 1))
      : history.replay(history.skip(Number(options.skip)), Number(options.last));
    for (const commit of commits) printDoubtful(name, commit, labels, history);
    const result = score(commits, labels, counts);
    for (const { commit, finding, file, cause } of result.missed)
      console.log(`missed: ${name} ${commit} ${finding} ${file} (${cause})`);
    return result;
  } finally {
    history.dispose();
  }
}

/** Names the findings that are known to be wrong, and shows those without a label in full. */
function printDoubtful(name: string, { commit, subject, findings }: Commit, labels: Label[], history: History): void {
  const id = commit.slice(0, 10);
  const byLabel = groupBy(findings.filter(counts), (finding) => labelOf(labels, commit, finding));
  for (const label of byLabel.keys())
    if (label?.label === 'wrong') console.log(`wrong: ${name} ${id} ${label.finding} ${label.file} (${label.cause})`);
  const unlabelled = byLabel.get(undefined);
  if (!unlabelled) return;

  console.log(`\n### ${name} ${id} ${subject}\n${history.summary(commit)}`);
  for (const [file, inFile] of groupBy(unlabelled, (finding) => finding.file)) {
    for (const [finding, ofKind] of groupBy(inFile, nameOf)) {
      console.log(JSON.stringify({ commit: id, finding, file, label: '', cause: '' }));
      for (const { line, message } of ofKind.slice(0, FINDINGS_SHOWN)) console.log(`  ${line}: ${message}`);
    }
    const hunks = hunksAround(history.diff(commit, file), inFile);
    console.log(hunks.join('').split('\n').slice(0, Number(options.lines)).join('\n'));
  }
}

/** The hunks that hold a finding's line on either side, or all if none does. */
function hunksAround(diff: string, findings: readonly Finding[]): string[] {
  const hunks = diff.split(/^(?=@@ )/m).slice(1);
  const isAround = (hunk: string) =>
    [...hunk.slice(0, hunk.indexOf('@@', 2)).matchAll(/[-+](\d+),(\d+)/g)].some(([, start, length]) =>
      findings.some(({ line }) => line >= Number(start) && line < Number(start) + Number(length)),
    );
  return hunks.some(isAround) ? hunks.filter(isAround) : hunks;
}
