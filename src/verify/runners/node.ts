import { writeFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parseJson } from '../../core/text.ts';
import { node as known } from '../../runners/node.ts';
import { readOwn } from '../../workspace/files.ts';
import { lcovCoverage } from '../formats/lcov.ts';
import { RUNNABLE_SCRIPT, requiredPackage, SCRIPT, scriptedCall, scriptTestsOf, settingsIn } from './packages.ts';
import type { Case, TestRunner } from './runner.ts';

const OPTIONS = {
  plain: /^--(?:experimental-(?!test-coverage)[\w-]+|expose[-_]gc|enable-source-maps|test-force-exit)$/,
  valued: /^(?:-r|-C|--(?:import|require|loader|conditions|env-file|test-(?:concurrency|timeout|global-setup)))$/,
};

/** Node's own reporters do not all say which file a test is in, so this one passes its events on. */
const REPORTER = `export default async function* (events) {
  for await (const { type, data } of events) {
    if (!/^test:(start|pass|fail|stderr)$/.test(type)) continue;
    const { failureType, cause, message } = data.details?.error ?? {};
    const fault = { failureType, message: String(cause?.message ?? message ?? data.message), detail: cause?.stack };
    yield JSON.stringify({ ...data, ...fault, type, isSuite: data.details?.type === 'suite', details: null }) + '\\n';
  }
}`;

interface TestEvent extends Pick<Case, 'file' | 'name' | 'line' | 'message' | 'detail'> {
  type: string;
  nesting: number;
  isSuite: boolean;
  skip?: unknown;
  todo?: unknown;
  failureType?: string;
}

export const node: TestRunner = {
  name: 'node:test',
  known,
  code: SCRIPT,
  folderFor: scriptTestsOf(known),
  settings: settingsIn,
  runnable: RUNNABLE_SCRIPT,

  async run(job) {
    const { program, args, env } = scriptedCall(job, known, OPTIONS);
    const [reporter, report, lcov] = [job.scratch('reporter.mjs'), job.scratch('report'), job.scratch('lcov.info')];
    writeFileSync(reporter, REPORTER);
    const to = (name: string, file: string) => [`--test-reporter=${name}`, `--test-reporter-destination=${file}`];
    const isCompiled = program === 'tsx' || args.some((word) => /\b(?:tsx|ts-node|swc|babel|esbuild)\b/.test(word));
    const call = [
      ...['node', ...(program === 'tsx' ? [requiredPackage(job, program).program] : []), ...args, '--test'],
      ...to(pathToFileURL(reporter).href, report),
      ...(job.measured.length > 0 && !isCompiled ? ['--experimental-test-coverage', ...to('lcov', lcov)] : []),
      ...job.tests.map((test) => `./${test}`),
    ];
    // Inside another run of node:test, it would report to that one.
    const run = await job.exec(call, { ...env, NODE_TEST_CONTEXT: undefined });
    const coverage = isCompiled
      ? "Node's coverage of code that a loader compiles has the wrong lines"
      : lcovCoverage(readOwn(lcov));
    return { ...run, cases: casesIn(readOwn(report) ?? ''), coverage };
  },
};

function casesIn(report: string): Case[] {
  const events = report.split('\n').flatMap((line) => (parseJson(line) as TestEvent | undefined) ?? []);
  const titles: string[] = [];
  return events.flatMap((event): Case | [] => {
    const { type, name, nesting, line, message, detail, failureType } = event;
    if (type === 'test:start') titles.splice(nesting, Infinity, name);
    const state = stateOf(event);
    if (!state || failureType === 'subtestsFailed' || (event.isSuite && state !== 'failed')) return [];
    const file = event.file?.startsWith('file:') ? fileURLToPath(event.file) : event.file;
    // A file that has no tests, or does not load, is reported as a test of its name.
    if (!file?.endsWith(name.replace(/^\.\//, '')))
      return { file, name: [...titles.slice(0, nesting), name].join(' > '), state, line, message, detail };
    const printed = events.filter(
      (each) => each.type === 'test:stderr' && each.file && file.endsWith(each.file.replace(/^\.\//, '')),
    );
    return { file, name: '', state, message: printed.map((each) => each.message).join('') || message };
  });
}

function stateOf({ type, skip, todo }: TestEvent): Case['state'] | undefined {
  if (type !== 'test:pass' && type !== 'test:fail') return undefined;
  if (skip !== undefined || todo !== undefined) return 'skipped';
  return type === 'test:pass' ? 'passed' : 'failed';
}
