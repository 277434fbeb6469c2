// What the runners of JavaScript share: which of them a package uses, how its scripts call it, and where it is installed.
import { dirname, join } from 'node:path';
import { Undecidable } from '../../core/errors.ts';
import { memoized } from '../../core/lazy.ts';
import { foldersAbove, joinPath } from '../../core/paths.ts';
import { placeOf } from '../../core/roles.ts';
import { parseJson } from '../../core/text.ts';
import { type Files, hasFile } from '../../languages/modules/system.ts';
import { type Command, calledBy, commandsIn } from '../../runners/commands.ts';
import { runnerNamed } from '../../runners/index.ts';
import { node } from '../../runners/node.ts';
import type { Runner } from '../../runners/runner.ts';
import { readOwn } from '../../workspace/files.ts';
import { exists } from '../../workspace/repo.ts';
import type { Job } from './runner.ts';

export const SCRIPT = /\.[cm]?[jt]sx?$/;
/** For a runner that can be given a compiler for components. */
export const SCRIPT_OR_COMPONENT = /\.(?:[cm]?[jt]sx?|vue|svelte)$/;

/** Unlike a file of types and exports alone. */
export const RUNNABLE_SCRIPT =
  /^(?:export )?(?:default |async )*(?:function|class|const|let|var)\b|^(?:module\.)?exports\b/m;

interface Manifest {
  version?: string;
  bin?: string | Record<string, string>;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  jest?: unknown;
}

const IMPORTED_RUNNER =
  /(?:\bfrom|\brequire\(|\bimport) ?['"](?:(vitest|ava)|(node|bun):test|@(jest|playwright)\/\w+)['"]/;
const DECLARES_TEST = /^\s*(?:it|test|describe)[(.]/m;
const UNIT_SCRIPTS = ['test', 'test:unit'];
const DEPENDED_ON = ['vitest', 'jest', 'mocha', 'ava'];
const OF_SCRIPTS = [node, ...[...DEPENDED_ON, 'bunfig', 'deno', 'playwright'].map(runnerNamed)];
const SETTINGS =
  /^(?:(?:vitest|vite|jest|playwright)\.(?:[\w.-]+\.)?(?:config|workspace)\.\w+|bunfig\.toml|package\.json)$/;
const LOCK_FILES = { 'pnpm-lock.yaml': 'pnpm', 'yarn.lock': 'yarn', 'bun.lock': 'bun', 'bun.lockb': 'bun' };
/** Package managers rewrite one of these with every install. */
const INSTALL_RECORDS = ['.package-lock.json', '.modules.yaml', '.yarn-state.yml', '.yarn-integrity'];

/** Makes the `folderFor` of a runner. */
export function scriptTestsOf(runner: Runner) {
  return (path: string, files: Files): string | undefined => {
    const place = placesIn(files)(path);
    return place?.runner === runner ? place.folder : undefined;
  };
}

interface Place {
  runner: Runner;
  folder: string;
}

const placesIn = memoized((files: Files) => {
  const setUpIn = memoized((folder: string) => runnersSetUpIn(folder, files));
  const dependedOnIn = memoized((folder: string) => runnersDependedOnIn(folder, files));

  /** A test's own imports decide which runner it is for; else the nearest package that sets one up, or else has one. */
  return memoized((path: string): Place | undefined => {
    const text = (SCRIPT.test(path) && !/\.d\.\w+$/.test(path) && files.read(path)) || '';
    if (!text || !(/^(?:test|spec|e2e)/.test(placeOf(path).mark) || DECLARES_TEST.test(text))) return undefined;
    const packages = foldersAbove(path).filter((folder) => hasFile(files, joinPath(folder, 'package.json')));
    const places = [setUpIn, dependedOnIn].flatMap((runnersIn) =>
      packages.flatMap((folder) => runnersIn(folder).map((runner) => ({ runner, folder }))),
    );
    const imported = runnerOf(IMPORTED_RUNNER.exec(text)?.slice(1).find(Boolean));
    // Playwright's tests often take `test` from fixtures of their own.
    const withBrowsers = packages.find((folder) =>
      files.list(folder).some((name) => name.startsWith('playwright.config.')),
    );
    const isInBrowser = withBrowsers !== undefined && (!places[0] || /e2e|playwright/.test(path));
    if (!imported) return isInBrowser ? { runner: runnerNamed('playwright'), folder: withBrowsers } : places[0];
    return places.find(({ runner }) => runner === imported) ?? { runner: imported, folder: packages[0] ?? '' };
  });
});

function runnerOf(name = ''): Runner | undefined {
  return OF_SCRIPTS.find(({ command }) => command?.test(`${name} ${name === 'node' ? '--test' : 'test'} `));
}

function runnersSetUpIn(folder: string, files: Files): Runner[] {
  const configured = files
    .list(folder)
    .filter((name) => /^(?:vitest|jest)\.(?:.*\.)?(?:config|workspace)\./.test(name));
  return [
    ...testCommandsIn(folder, files).flatMap((command) => runnerCalledBy(command) ?? []),
    ...configured.map(runnerNamed),
    ...(manifestIn(folder, files).jest ? [runnerNamed('jest')] : []),
  ];
}

function runnersDependedOnIn(folder: string, files: Files): Runner[] {
  const { dependencies, devDependencies } = manifestIn(folder, files);
  return DEPENDED_ON.filter((name) => dependencies?.[name] ?? devDependencies?.[name]).map(runnerNamed);
}

function manifestIn(folder: string, files: Files): Manifest {
  return Object(parseJson(files.read(joinPath(folder, 'package.json'))));
}

/** The commands of a package's test script, and of the scripts that it calls. */
function testCommandsIn(folder: string, files: Files): Command[] {
  const { scripts } = manifestIn(folder, files);
  const parse = (text: string | undefined) => (text ? commandsIn({ text: String(text), owner: 'test', line: 1 }) : []);
  const read = (path: string) => files.read(joinPath(folder, path));
  return UNIT_SCRIPTS.flatMap((name) => parse(scripts?.[name])).flatMap((command) => [
    command,
    ...parse(calledBy(command, read)),
  ]);
}

function runnerCalledBy({ plain, words }: Command): Runner | undefined {
  if (words.some((word) => /\/jest(?:\.js)?$/.test(word))) return runnerNamed('jest');
  const bare = plain.replace(/^(?:pnpm|yarn) /, '');
  return OF_SCRIPTS.find(({ command }) => command?.test(bare));
}

/** What the package's own script gives the runner, without which its tests may not load. */
export function scriptedCall({ folder, files }: Job, runner: Runner, options: { plain?: RegExp; valued: RegExp }) {
  const { words = [], program = '' } =
    testCommandsIn(folder, files).find((each) => runnerCalledBy(each) === runner) ?? {};
  const isKept = (word: string, index: number) =>
    options.plain?.test(word) ||
    options.valued.test(word.replace(/=.*/, '')) ||
    options.valued.test(words[index - 1] ?? '');
  const assignments = words.flatMap((word) => (/^[A-Z_]\w*=[^$]*$/.test(word) ? [word.split(/=(.*)/s, 2)] : []));
  return { program, words, args: words.filter(isKept), env: Object.fromEntries(assignments) as NodeJS.ProcessEnv };
}

export function settingsIn(folder: string, files: Files): string[] {
  return files.list(folder).flatMap((name) => (SETTINGS.test(name) ? joinPath(folder, name) : []));
}

/** A package as Node would find it from the job's folder. */
export function installedPackage({ cwd, dependOn }: Job, name: string) {
  for (let folder = cwd; folder !== dirname(folder); folder = dirname(folder)) {
    const home = join(folder, 'node_modules', name);
    for (const record of INSTALL_RECORDS) dependOn(join(folder, 'node_modules', record));
    dependOn(join(home, 'package.json'));
    if (!exists(join(home, 'package.json'))) continue;
    const { version = '0', bin = '' }: Manifest = Object(parseJson(readOwn(join(home, 'package.json'))));
    return { version, program: join(home, typeof bin === 'string' ? bin : (Object.values(bin)[0] ?? '')) };
  }
  return undefined;
}

export function requiredPackage(job: Job, name: string) {
  const found = installedPackage(job, name);
  if (!found) throw new Undecidable(missingPackage(job, name));
  return found;
}

export function missingPackage({ folder, files }: Job, name: string, version?: string): string {
  const folders = foldersAbove(joinPath(folder, 'package.json'));
  const [, manager = 'npm'] =
    Object.entries(LOCK_FILES).find(([lock]) => folders.some((each) => hasFile(files, joinPath(each, lock)))) ?? [];
  const isDeclared = folders.some((each) => files.read(joinPath(each, 'package.json'))?.includes(`"${name}":`));
  const add = `${manager === 'npm' ? 'install' : 'add'} -D ${name}${version ? `@${version}` : ''}`;
  return `${name} is not installed; run: ${manager} ${isDeclared ? 'install' : add}`;
}

/** A path that a runner will read as a glob. */
export function literalGlob(path: string): string {
  return path.replace(/[*?[\]{}()!+@]/g, '\\$&');
}
