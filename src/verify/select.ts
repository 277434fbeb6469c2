import { folderOf, foldersAbove, joinPath } from '../core/paths.ts';
import { CONFIG_FILE } from '../core/policy.ts';
import { baseName } from '../core/text.ts';
import { descriptorOf, fileTypeOf } from '../languages/index.ts';
import type { VerifyContext } from './context.ts';
import { type Imports, importsOf } from './imports.ts';
import { isInside, type Suite } from './suites.ts';

/** Prose, and the settings of editors, agents and forges. A test can read one only by naming it. */
const INERT =
  /\.(?:md|mdx|rst|adoc)$|(?:^|\/)(?:(?:LICEN[CS]E|NOTICE|AUTHORS|CHANGE(?:S|LOG)|CODEOWNERS)(?:\.txt)?|\.(?:gitignore|editorconfig))$|^\.(?:github|vscode|idea|claude|cursor|codex|gemini|opencode|vigia)\//;
const PACKAGE_MANIFEST = /^(?:package\.json|pyproject\.toml|setup\.py|go\.mod|pom\.xml|build\.gradle(?:\.kts)?)$/;

/** The tests of a suite that are to run. */
export interface Choice {
  suite: Suite;
  tests: readonly string[];
}

export interface Selection {
  choices: Choice[];
  /** End-to-end tests that the change may reach. */
  leftOut: string[];
  imports: Imports;
  /** The tests that may run any code at all. */
  unbounded: ReadonlySet<string>;
}

export async function select(context: VerifyContext, suites: readonly Suite[]): Promise<Selection> {
  const { changed, options, policy, files, roleOf } = context;
  const settings = suites.flatMap(({ runner, folder, tests }) => {
    const own = runner.settings?.(folder, files) ?? [];
    return tests.map((test) => [test, own] as const);
  });
  const imports = await importsOf(context, new Map(settings));
  const tests = settings.map(([test]) => test);
  // A test that imports no code of the project starts it some other way.
  const importsCode = imports.reaching(imports.all.filter((path) => roleOf(path) === 'source' && isCode(path)));
  const isOpen = imports.reaching(imports.openEnded);
  const unbounded = new Set(tests.filter((test) => isOpen.has(test) || !importsCode.has(test)));

  const paths = changed.map(({ path }) => path);
  const reached = options.full ? new Set(tests) : reachedBy(paths, { context, suites, imports, unbounded });
  for (const anchor of policy.task?.anchors ?? []) reached.add(anchor);
  const split = suites.map((suite) => {
    const own = suite.tests.filter((test) => reached.has(test));
    const isLeftOut = (test: string) => !options.full && suite.runner.isEndToEnd?.(test);
    return { suite, tests: own.filter((test) => !isLeftOut(test)), leftOut: own.filter(isLeftOut) };
  });
  const choices = split.filter((choice) => choice.tests.length > 0);
  return { choices, leftOut: split.flatMap(({ leftOut }) => leftOut), imports, unbounded };
}

/** Code, as opposed to settings that are written in a language. */
export function isCode(path: string): boolean {
  return descriptorOf(path) !== undefined && !fileTypeOf(path)?.manifest;
}

export function isInert(path: string, { roleOf }: VerifyContext): boolean {
  return path === CONFIG_FILE || (INERT.test(path) && roleOf(path) === 'source');
}

/** The test that a file of snapshots belongs to. */
export function ownerOf(path: string): string {
  return path.replace(/__snapshots__\/([^/]+)\.snap$/, '$1');
}

interface Project extends Pick<Selection, 'imports' | 'unbounded'> {
  context: VerifyContext;
  suites: readonly Suite[];
}

function reachedBy(paths: readonly string[], project: Project): Set<string> {
  const { context, suites, imports, unbounded } = project;
  const known = new Set(imports.all);
  const own = paths.map(ownerOf);
  const isDeletedTest = (path: string) =>
    context.roleOf(path) === 'test' && !context.snapshot.has(path) && !path.endsWith('.go');
  // Settings and data may bear on anything around them. So may code that no test is known to import.
  const sweeping = own.filter(
    (path) => !isInert(path, context) && !(isCode(path) && (known.has(path) || isDeletedTest(path))),
  );
  const folders = [...new Set(sweeping.map((path) => packageOf(path, project)))];
  const around = imports.all.filter((path) => folders.some((folder) => isInside(folder, path)));

  const reached = imports.reaching([...own, ...around, ...namingAny(paths, known, context)]);
  const live = paths.filter((path) => !isInert(path, context) && (context.roleOf(path) !== 'test' || !isCode(path)));
  for (const suite of suites.filter((each) => live.some((path) => mayStart(each, path, context)))) {
    for (const test of suite.tests) if (unbounded.has(test)) reached.add(test);
  }
  return reached;
}

/** The nearest folder above a file that is a package or has a suite, and that tests lead into. */
function packageOf(path: string, { context, suites, imports }: Project): string {
  const isPackage = (folder: string) =>
    suites.some((suite) => suite.folder === folder) ||
    (context.files.list(folder).some((name) => PACKAGE_MANIFEST.test(name)) &&
      (!isCode(path) || imports.all.some((other) => isInside(folder, other))));
  return foldersAbove(path).find(isPackage) ?? '';
}

/** The tests and helpers that name a changed file, as one does to read it. */
export function namingAny(
  paths: readonly string[],
  among: Iterable<string>,
  { files, roleOf }: VerifyContext,
): string[] {
  const names = [...new Set(paths.map(baseName))];
  const withoutImports = (text: string) => text.replace(/\b(?:from|import|require\() ?['"].*/g, '');
  return [...among].filter((path) => {
    const text = (roleOf(path) !== 'source' && files.read(path)) || '';
    return names.some((name) => text.includes(name) && withoutImports(text).includes(name));
  });
}

/** Whether a test of this suite that goes beyond its imports could get at a file. An example's stay within it. */
function mayStart({ runner, folder }: Suite, path: string, { roleOf }: VerifyContext): boolean {
  const isExample = roleOf(joinPath(folder, 'index.js')) === 'support';
  return isInside(folder, path) || (runner.code.test(path) && !isExample) || isInside(folderOf(path), `${folder}/`);
}
