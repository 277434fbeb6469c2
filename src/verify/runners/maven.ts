import { homedir } from 'node:os';
import { join } from 'node:path';
import { joinPath } from '../../core/paths.ts';
import { maven as known } from '../../runners/maven.ts';
import { statOf, writeOwn } from '../../workspace/files.ts';
import { exists } from '../../workspace/repo.ts';
import { buildsAbove, classOf, isIntegrationTest, JVM_CODE, jacocoCoverage, moduleOf, reportedCases } from './jvm.ts';
import { programAmong } from './program.ts';
import type { Job, TestRunner } from './runner.ts';

const JACOCO = 'org.jacoco:jacoco-maven-plugin';

export const maven: TestRunner = {
  name: 'maven',
  known,
  code: JVM_CODE,
  folderFor: (path, files) => buildsAbove(path, files, ['pom.xml'])[0],
  isEndToEnd: isIntegrationTest,
  outputs: ['target'],

  async run(job) {
    const { cwd, tests, others, measured } = job;
    const program = programAmong(job, [join(cwd, 'mvnw'), 'mvn'], 'see https://maven.apache.org/install.html');
    const modules = [...new Set([...tests, ...others].map(moduleOf))];
    const isMeasured = measured.length > 0 && hasJacoco(job);
    // One file for all modules, so that a test counts for the code of any.
    const data = job.scratch('jacoco.exec');
    // The file system's clock, which stamps the reports, lags behind the process's.
    writeOwn(job.scratch('start'), '');
    const start = statOf(job.scratch('start'))?.mtimeMs;
    const only = [
      `-Dtest=${tests.map((test) => `${classOf(test)}*`).join()}`,
      '-Dsurefire.failIfNoSpecifiedTests=false',
      '-DfailIfNoTests=false',
    ];
    const run = await job.exec([
      ...[program, '--batch-mode', '-Dmaven.test.failure.ignore=true', `-Djacoco.destFile=${data}`],
      ...(others.some((test) => !isIntegrationTest(test)) ? only : []),
      ...(isMeasured ? [`${JACOCO}:prepare-agent`] : []),
      // The phase after that one is where projects sign what they have built.
      tests.some(isIntegrationTest) ? 'post-integration-test' : 'test',
    ]);
    const cases = modules.flatMap((module) =>
      ['surefire-reports', 'failsafe-reports'].flatMap((name) =>
        reportedCases(job, join(cwd, module, 'target'), name, start),
      ),
    );
    if (!isMeasured) return { ...run, cases, coverage: `JaCoCo is not installed; run: mvn ${JACOCO}:help` };
    if (!exists(data)) return { ...run, cases, coverage: "JaCoCo did not start; put @{argLine} in Surefire's argLine" };

    const { exit } = await job.exec([program, '--batch-mode', `-Djacoco.dataFile=${data}`, `${JACOCO}:report`]);
    const reports = [...new Set(measured.map(moduleOf))].map((module) =>
      join(cwd, module, 'target/site/jacoco/jacoco.xml'),
    );
    return { ...run, cases, coverage: exit === 0 ? jacocoCoverage(job, reports) : undefined };
  },
};

/** Maven would download a plugin that it is asked for, and that is the person's to decide. */
function hasJacoco({ folder, files, dependOn }: Job): boolean {
  const local = join(homedir(), '.m2/repository/org/jacoco/jacoco-maven-plugin');
  dependOn(local);
  return exists(local) || Boolean(files.read(joinPath(folder, 'pom.xml'))?.includes('jacoco-maven-plugin'));
}
