import { join } from 'node:path';
import { bun as known } from '../../runners/bun.ts';
import { readOwn } from '../../workspace/files.ts';
import { junitCases } from '../formats/junit.ts';
import { lcovCoverage } from '../formats/lcov.ts';
import { RUNNABLE_SCRIPT, SCRIPT, scriptedCall, scriptTestsOf, settingsIn } from './packages.ts';
import { programAmong } from './program.ts';
import type { TestRunner } from './runner.ts';

const OPTIONS = { valued: /^--(?:preload|timeout|conditions|env-file|jsx-import-source)$/ };

export const bun: TestRunner = {
  name: 'bun',
  known,
  code: SCRIPT,
  folderFor: scriptTestsOf(known),
  settings: settingsIn,
  outputs: ['coverage'],
  runnable: RUNNABLE_SCRIPT,

  async run(job) {
    const program = programAmong(job, [join(job.home, 'node_modules/.bin/bun'), 'bun'], 'run: npm install -g bun');
    const { args, env } = scriptedCall(job, known, OPTIONS);
    const report = job.scratch('report.xml');
    const measuring = ['--coverage', '--coverage-reporter=lcov', `--coverage-dir=${job.scratch('coverage')}`];
    const call = [
      ...[program, '--no-install', 'test', ...args, '--reporter=junit', `--reporter-outfile=${report}`],
      ...(job.measured.length > 0 ? measuring : []),
      ...job.tests.map((test) => `./${test}`),
    ];
    // Only under CI does it write no new snapshot.
    const run = await job.exec(call, { ...env, CI: 'true' });
    const cases = junitCases(readOwn(report), ({ file, line, classname = '', name = '' }) => ({
      file,
      line: Number(line) || undefined,
      // Its suites come innermost first.
      name: [...classname.split(/ (?:>|&gt;) /).reverse(), name].filter(Boolean).join(' > '),
    }));
    return {
      ...run,
      cases,
      coverage: lcovCoverage(readOwn(job.scratch('coverage/lcov.info')) ?? (run.exit ? undefined : '')),
    };
  },
};
