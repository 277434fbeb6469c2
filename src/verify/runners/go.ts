import { groupBy } from '../../core/collections.ts';
import { folderOf, foldersAbove, joinPath } from '../../core/paths.ts';
import { parseJson } from '../../core/text.ts';
import { hasFile } from '../../languages/modules/system.ts';
import { go as known } from '../../runners/go.ts';
import { readOwn } from '../../workspace/files.ts';
import { addLine } from '../formats/lcov.ts';
import { programAmong } from './program.ts';
import type { Case, Coverage, Job, TestRunner } from './runner.ts';

interface TestEvent {
  Action: string;
  Package?: string;
  Test?: string;
  Output?: string;
  /** The build that an event is about, and the one for lack of which a package failed. */
  ImportPath?: string;
  FailedBuild?: string;
}

const STATES: Partial<Record<string, Case['state']>> = { pass: 'passed', fail: 'failed', skip: 'skipped' };

export const go: TestRunner = {
  name: 'go test',
  known,
  code: /\.go$/,
  runnable: /^func /m,

  folderFor(path, files) {
    if (!path.endsWith('_test.go') || /(?:^|\/)[_.]/.test(path)) return undefined;
    return foldersAbove(path).find((folder) => hasFile(files, joinPath(folder, 'go.mod')));
  },

  async run(job) {
    const program = programAmong(job, ['go'], 'see https://go.dev/dl');
    const profile = job.scratch('cover.out');
    const packagesOf = (paths: readonly string[]) => [...new Set(paths.map((path) => `./${folderOf(path)}`))];
    const measured = packagesOf(
      job.measured.filter(
        (path) => go.folderFor(joinPath(job.folder, folderOf(path), 'a_test.go'), job.files) === job.folder,
      ),
    );
    const { exit, output } = await job.exec([
      ...[program, 'test', '-json'],
      ...(measured.length > 0 ? [`-coverprofile=${profile}`, `-coverpkg=${measured.join()}`] : []),
      // A package that build tags leave empty is an error only if it is named.
      ...(job.others.length > 0 ? packagesOf(job.tests.filter((test) => !isTagged(job, test))) : ['./...']),
    ]);
    const module = /^module\s+"?([^\s"]+)/m.exec(job.files.read(joinPath(job.folder, 'go.mod')) ?? '')?.[1] ?? '';
    const lines = output.split('\n');
    const events = lines.flatMap((line) => (line.startsWith('{') && (parseJson(line) as TestEvent)) || []);
    const printed = [...lines.filter((line) => !line.startsWith('{')), textOf(events)].join('\n');
    return {
      exit,
      output: printed,
      cases: casesIn(events, module, job, printed),
      coverage: coverageIn(readOwn(profile), module),
    };
  },
};

function isTagged({ folder, files }: Job, test: string): boolean {
  const siblings = files.list(joinPath(folder, folderOf(test))).filter((name) => name.endsWith('.go'));
  return siblings.every((name) => /^\/\/go:build \w+$/m.test(files.read(joinPath(folder, folderOf(test), name)) ?? ''));
}

function textOf(events: readonly TestEvent[]): string {
  return events.map(({ Output = '' }) => Output).join('');
}

function casesIn(events: readonly TestEvent[], module: string, job: Job, printed: string): Case[] {
  const builds = groupBy(events, ({ ImportPath }) => ImportPath);
  // Before Go 1.24, what the compiler said is in no event.
  const detailOf = (log: readonly TestEvent[], failedBuild?: string) => {
    if (failedBuild) return textOf(builds.get(failedBuild) ?? []);
    return /\[(?:build|setup) failed\]/.test(textOf(log)) ? printed : textOf(log);
  };
  return [...groupBy(events, ({ Package }) => Package)].flatMap(([name = '', own]) => {
    const tests = job.tests.filter((test) => joinPath(module, folderOf(test)) === name);
    const texts = tests.map((test) => job.files.read(joinPath(job.folder, test)) ?? '');
    const byTest = groupBy(own, ({ Test }) => Test ?? '');
    const failed = own.flatMap(({ Action, Test = '' }) => (Action === 'fail' ? Test : []));
    return [...byTest].flatMap(([id, log]): Case | [] => {
      const end = log.findLast(({ Action }) => STATES[Action]);
      const state = STATES[end?.Action ?? ''];
      // A package or a test fails along with any test inside it.
      const isEcho = failed.some((other) => other !== id && (!id || other.startsWith(`${id}/`)));
      if (!state || isEcho || (!id && state !== 'failed')) return [];
      const file = tests[texts.findIndex((text) => text.includes(`func ${id.split('/')[0]}(`))] ?? tests[0];
      const detail = detailOf(id ? log : own, end?.FailedBuild);
      return { file, name: id.replaceAll('/', ' > '), state, message: causeIn(detail), detail };
    });
  });
}

function causeIn(log: string): string | undefined {
  const byTestify = /^\s+Error: +\t(.*)(?:\n\s+(expected.*)\n\s+(actual.*))?/m
    .exec(log)
    ?.slice(1)
    .filter(Boolean)
    .join(' ');
  const logged = [...log.matchAll(/^ +\S+_test\.go:\d+: (.+)/gm)].at(-1)?.[1];
  return (
    /^panic: .*/m.exec(log)?.[0] ??
    byTestify ??
    logged ??
    /[^\s/]+\.go:\d+:\d+: .*/.exec(log)?.[0] ??
    log.replace(/^(?:===|---|#) .*/gm, '')
  );
}

function coverageIn(profile: string | undefined, module: string): Coverage | undefined {
  if (profile === undefined) return undefined;
  const coverage: Coverage = new Map();
  for (const [, file = '', from, to, statements, count] of profile.matchAll(
    /^(.+):(\d+)\.\d+,(\d+)\.\d+ (\d+) (\d+)$/gm,
  )) {
    if (statements === '0') continue;
    for (let line = Number(from); line <= Number(to); line++)
      addLine(coverage, file.slice(module.length + 1), line, count !== '0');
  }
  return coverage;
}
