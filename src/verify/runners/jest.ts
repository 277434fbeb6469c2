import { tmpdir } from 'node:os';
import { jest as known } from '../../runners/jest.ts';
import { readOwn } from '../../workspace/files.ts';
import { jestCases } from '../formats/jest-json.ts';
import { lcovCoverage } from '../formats/lcov.ts';
import {
  literalGlob,
  requiredPackage,
  SCRIPT_OR_COMPONENT,
  scriptedCall,
  scriptTestsOf,
  settingsIn,
} from './packages.ts';
import type { Job, TestRunner } from './runner.ts';

const OPTIONS = { plain: /^(?:-i|--runInBand|--forceExit)$/, valued: /^(?:-c|--(?:config|env|testTimeout))$/ };

export const jest: TestRunner = {
  name: 'jest',
  known,
  code: SCRIPT_OR_COMPONENT,
  folderFor: scriptTestsOf(known),
  settings: settingsIn,

  async run(job) {
    const { program, words, args, env } = scriptedCall(job, known, OPTIONS);
    const isWrapped = program === 'react-scripts';
    const start = isWrapped ? [requiredPackage(job, program).program, 'test'] : [requiredPackage(job, 'jest').program];
    const report = job.scratch('report.json');
    const call = [
      ...['node', ...words.filter((word) => word.startsWith('--experimental-')), ...start, ...args],
      ...(job.measured.length > 0 ? coverageOptions(job) : ['--coverage=false']),
      ...['--ci', '--watchAll=false', '--passWithNoTests', '--reporters=default', '--json', `--outputFile=${report}`],
      ...(job.others.length > 0 ? ['--runTestsByPath', ...job.tests.map((test) => `./${test}`)] : []),
    ];
    // Its cache of compiled files is there.
    const run = await job.exec(call, { TMPDIR: tmpdir(), ...env });
    const coverage = lcovCoverage(readOwn(job.scratch('coverage/lcov.info')));
    return { ...run, cases: jestCases(readOwn(report)), coverage };
  },
};

/** Its globs start at `rootDir`, which may be any folder above a file. */
function coverageOptions({ measured, scratch }: Job): string[] {
  const tails = measured.flatMap((path) => path.split('/').map((_, depth, parts) => parts.slice(depth).join('/')));
  return [
    '--coverage',
    '--coverageReporters=lcovonly',
    `--coverageDirectory=${scratch('coverage')}`,
    '--coverageThreshold={}',
    ...[...new Set(tails)].map((path) => `--collectCoverageFrom=${literalGlob(path)}`),
  ];
}
