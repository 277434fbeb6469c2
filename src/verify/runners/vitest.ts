import { join } from 'node:path';
import { vitest as known } from '../../runners/vitest.ts';
import { readOwn } from '../../workspace/files.ts';
import { jestCases } from '../formats/jest-json.ts';
import { lcovCoverage } from '../formats/lcov.ts';
import {
  installedPackage,
  literalGlob,
  missingPackage,
  requiredPackage,
  SCRIPT_OR_COMPONENT,
  scriptedCall,
  scriptTestsOf,
  settingsIn,
} from './packages.ts';
import type { Job, TestRunner } from './runner.ts';

const OPTIONS = { plain: /^--(?:globals|dom)$/, valued: /^(?:-c|--(?:config|dir|environment|project|pool|mode))$/ };

export const vitest: TestRunner = {
  name: 'vitest',
  known,
  code: SCRIPT_OR_COMPONENT,
  folderFor: scriptTestsOf(known),
  settings: settingsIn,
  outputs: ['node_modules/.vite', 'node_modules/.vite-temp'],

  async run(job) {
    const { program, version } = requiredPackage(job, 'vitest');
    const { args, env } = scriptedCall(job, known, OPTIONS);
    const provider = providersOf(job).find((name) => installedPackage(job, `@vitest/coverage-${name}`));
    const report = job.scratch('report.json');
    // Neither may write a snapshot. Before 4.1, any value of `--update` meant all of them.
    const hasNoUpdate = version.localeCompare('4.1', 'en', { numeric: true }) >= 0;
    const words = [
      ...['node', program, 'run', ...args, '--passWithNoTests', '--no-cache'],
      ...['--reporter=default', '--reporter=json', `--outputFile.json=${report}`],
      ...(hasNoUpdate ? ['--update=none'] : []),
      ...(provider && job.measured.length > 0 ? coverageOptions(job, provider) : ['--coverage.enabled=false']),
      ...(job.others.length > 0 ? job.tests.map((test) => join(job.cwd, test)) : []),
    ];
    const run = await job.exec(words, hasNoUpdate ? env : { ...env, CI: 'true' });
    const coverage = provider
      ? lcovCoverage(readOwn(job.scratch('coverage/lcov.info')))
      : missingPackage(job, `@vitest/coverage-${providersOf(job)[0]}`, version);
    return { ...run, cases: jestCases(readOwn(report)), coverage };
  },
};

/** The one that the project names comes first. */
function providersOf({ folder, files }: Job): string[] {
  const isIstanbul = settingsIn(folder, files).some((path) => files.read(path)?.includes('istanbul'));
  return isIstanbul ? ['istanbul', 'v8'] : ['v8', 'istanbul'];
}

function coverageOptions({ cwd, measured, scratch }: Job, provider: string): string[] {
  const isOutside = (path: string) => path.startsWith('../');
  const globs = measured.map((path) => literalGlob(isOutside(path) ? join(cwd, path).replaceAll('\\', '/') : path));
  return [
    'enabled',
    `provider=${provider}`,
    'reporter=lcovonly',
    'reportOnFailure',
    `reportsDirectory=${scratch('coverage')}`,
    // It would rewrite the project's settings with the figures of these few files.
    'thresholds.autoUpdate=false',
    ...(measured.some(isOutside) ? ['allowExternal'] : []),
    ...globs.map((glob) => `include=${glob}`),
  ].map((option) => `--coverage.${option}`);
}
