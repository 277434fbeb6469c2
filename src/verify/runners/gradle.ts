import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gradle as known } from '../../runners/gradle.ts';
import { buildsAbove, classOf, isIntegrationTest, JVM_CODE, jacocoCoverage, reportedCases } from './jvm.ts';
import { programAmong } from './program.ts';
import type { TestRunner } from './runner.ts';

const NO_JACOCO = 'JaCoCo is not applied; add to the build\'s plugins: id("jacoco")';

/** Sends the reports to a folder of ours, runs only the chosen classes, and lets every module's tests count for all. */
const INIT_SCRIPT = `
def job = new groovy.json.JsonSlurper().parse(new File(System.getenv('VIGIA_JOB')))
def placeOf = { folder, task -> new File(folder, task.path.replace(':', '-')) }
projectsEvaluated {
  def tests = rootProject.allprojects.collectMany { it.tasks.withType(Test).matching { job.withEndToEnd || it.name == 'test' } as List }
  tests.each { task ->
    task.ignoreFailures = true
    task.outputs.upToDateWhen { false }
    task.outputs.cacheIf { false }
    task.reports.html.required = false
    task.reports.junitXml.required = true
    task.reports.junitXml.outputLocation = placeOf(job.results, task)
    task.filter.failOnNoMatchingTests = false
    job.classes.each { task.filter.includeTestsMatching(it) }
  }
  def reports = job.isMeasured ? rootProject.allprojects.findResults { it.tasks.findByName('jacocoTestReport') } : []
  reports.each { task ->
    task.mustRunAfter(tests)
    task.executionData.setFrom(task.project.files(tests.findResults { it.extensions.findByName('jacoco')?.destinationFile }).filter { it.exists() })
    task.reports.html.required = false
    task.reports.xml.required = true
    task.reports.xml.outputLocation = placeOf(job.coverage, task)
  }
  rootProject.tasks.register('vigiaVerify') { it.dependsOn(tests + reports) }
}`;

export const gradle: TestRunner = {
  name: 'gradle',
  known,
  code: JVM_CODE,
  isEndToEnd: isIntegrationTest,
  outputs: ['build', '.gradle', '.kotlin'],

  folderFor: (path, files) =>
    buildsAbove(path, files, ['settings.gradle', 'settings.gradle.kts']).at(-1) ??
    buildsAbove(path, files, ['build.gradle', 'build.gradle.kts'])[0],

  async run(job) {
    const { cwd, tests, others, measured, withEndToEnd, scratch } = job;
    const program = programAmong(job, [join(cwd, 'gradlew'), 'gradle'], 'see https://gradle.org/install');
    const [results, coverage] = [scratch('results'), scratch('coverage')];
    for (const folder of [results, coverage]) mkdirSync(folder);
    const classes = others.length > 0 ? tests.map((test) => `${classOf(test)}*`) : [];
    writeFileSync(
      scratch('job.json'),
      JSON.stringify({ results, coverage, classes, withEndToEnd, isMeasured: measured.length > 0 }),
    );
    writeFileSync(scratch('init.gradle'), INIT_SCRIPT);

    const options = ['--no-daemon', '--console=plain', '--continue', '-Dorg.gradle.configuration-cache=false'];
    const run = await job.exec([program, ...options, '--init-script', scratch('init.gradle'), ':vigiaVerify'], {
      VIGIA_JOB: scratch('job.json'),
    });
    const cases = readdirSync(results).flatMap((task) => reportedCases(job, results, task));
    const reports = readdirSync(coverage).map((task) => join(coverage, task));
    return { ...run, cases, coverage: jacocoCoverage(job, reports) ?? (run.exit === 0 ? NO_JACOCO : undefined) };
  },
};
