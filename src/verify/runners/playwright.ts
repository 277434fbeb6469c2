import { playwright as known } from '../../runners/playwright.ts';
import { readOwn } from '../../workspace/files.ts';
import { junitCases } from '../formats/junit.ts';
import { requiredPackage, SCRIPT, scriptTestsOf } from './packages.ts';
import type { TestRunner } from './runner.ts';

export const playwright: TestRunner = {
  name: 'playwright',
  known,
  code: SCRIPT,
  folderFor: scriptTestsOf(known),
  isEndToEnd: () => true,

  async run(job) {
    const { program } = requiredPackage(job, '@playwright/test');
    const report = job.scratch('report.xml');
    const options = ['--reporter=line,junit', '--update-snapshots=none', `--output=${job.scratch('output')}`];
    const run = await job.exec(['node', program, 'test', ...options], { PLAYWRIGHT_JUNIT_OUTPUT_NAME: report });
    const cases = junitCases(readOwn(report), ({ classname = '', name = '' }) => ({
      // It names a file from the folder of its tests.
      file: job.tests.find((test) => `/${test}`.endsWith(`/${classname}`)),
      name: name.replaceAll(' › ', ' > '),
    }));
    return { ...run, cases };
  },
};
