// What Maven and Gradle share: their layout, JUnit's reports and JaCoCo's.
import { join } from 'node:path';
import { foldersAbove, joinPath } from '../../core/paths.ts';
import { type Files, hasFile } from '../../languages/modules/system.ts';
import { ownFilesIn, readOwn } from '../../workspace/files.ts';
import { junitCases } from '../formats/junit.ts';
import { addLine } from '../formats/lcov.ts';
import { elementsNamed, xmlRoot } from '../formats/xml.ts';
import type { Case, Coverage, Job } from './runner.ts';

export const JVM_CODE = /\.(?:java|kt|groovy|scala)$/;
const TEST_CLASS = /(?:^|\/)src\/\w*(?:[tT]est|it)\/\w+\/(?:.*\/)?(?:Test\w*|\w*(?:Tests?|TestCase|Spec|IT))\.\w+$/;

/** The folders with one of these files above a test, the outermost first: a build is run from its top. */
export function buildsAbove(path: string, files: Files, names: readonly string[]): string[] {
  const isTest =
    JVM_CODE.test(path) &&
    (TEST_CLASS.test(path) || (/src\/test\//.test(path) && /@Test\b/.test(files.read(path) ?? '')));
  const folders = isTest ? foldersAbove(path).reverse() : [];
  return folders.filter((folder) => names.some((name) => hasFile(files, joinPath(folder, name))));
}

export function isIntegrationTest(path: string): boolean {
  return /[a-z\d]IT\.\w+$/.test(path) || !/(?:^|\/)src\/test\//.test(path);
}

export function classOf(path: string): string {
  return path.replace(/^(?:.*?\/)?src\/\w+\/\w+\/|\.\w+$/g, '').replaceAll('/', '.');
}

export function moduleOf(path: string): string {
  return path.replace(/(?:^|\/)src\/.*/, '');
}

/** The cases of the reports in a folder that were written after a time. */
export function reportedCases({ tests, others }: Job, parent: string, name: string, since = 0): Case[] {
  const sources = new Map([...others, ...tests].map((test) => [classOf(test), test]));
  const reports = ownFilesIn(parent, name).filter(
    ({ path, changedAt }) => /TEST-.*\.xml$/.test(path) && changedAt >= since,
  );
  return reports.flatMap(({ path }) =>
    junitCases(readOwn(path), ({ classname = '', name = '' }) => ({
      // A display name may have taken the place of the class's.
      file:
        sources.get(classname.replace(/\$.*/, '')) ??
        sources.get(/TEST-([\w.]+?)(?:\$.*)?\.xml$/.exec(path)?.[1] ?? ''),
      name: [...classname.replace(/.*\./, '').split('$'), name.replace(/[({].*[)}]/, '')].filter(Boolean).join(' > '),
    })),
  );
}

export function jacocoCoverage({ measured }: Job, reports: readonly string[]): Coverage | undefined {
  const texts = reports.flatMap((path) => readOwn(path) ?? []);
  const coverage: Coverage = new Map();
  for (const folder of texts.flatMap((text) => elementsNamed('package', xmlRoot(text)))) {
    for (const source of elementsNamed('sourcefile', folder)) {
      const tail = join('/', folder.attributes.name ?? '', source.attributes.name ?? '').replaceAll('\\', '/');
      const file = measured.find((path) => path.endsWith(tail));
      if (!file) continue;
      for (const { attributes } of elementsNamed('line', source))
        addLine(coverage, file, Number(attributes.nr), attributes.ci !== '0');
    }
  }
  return texts.length > 0 ? coverage : undefined;
}
