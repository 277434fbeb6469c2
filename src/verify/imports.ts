import { join } from 'node:path';
import { version } from '../../package.json';
import { groupBy } from '../core/collections.ts';
import { lazy } from '../core/lazy.ts';
import { folderOf, joinPath } from '../core/paths.ts';
import { isVendored } from '../core/roles.ts';
import { baseName } from '../core/text.ts';
import { descriptorOf, fileTypeOf } from '../languages/index.ts';
import { startsProgram } from '../project/programs.ts';
import { keepResult, keptResult } from '../workspace/evidence.ts';
import { stampOf } from '../workspace/files.ts';
import { keyOf } from '../workspace/snapshot.ts';
import type { VerifyContext } from './context.ts';

/** Code that is loaded by a name which no import shows. */
const LOADS_BY_NAME =
  /import\.meta\.glob|require\.context|new Worker\(|\b(?:import_module|__import__|walk_packages|run_(?:module|path)|spec_from_file_location)\(|Class\.forName|ServiceLoader|org\.springframework\.(?:boot\.)?test|@(?:Quarkus|Micronaut)Test/;
/** A test that starts a framework, or takes a module past its mock, can get at any code. */
const BYPASSES_IMPORTS = /\b(?:importActual|requireActual|django\b)/;
const QUOTED_PATH = /(?<=['"` =])(?:<rootDir>\/)?([\w@.-][\w@./-]*\.[cm]?[jt]sx?|\.\.?\/[\w@./-]+)(?=['"` ])/g;

/** Stands for settings of any format, whose paths are resolved as a script's imports are. */
const ANY_SCRIPT = 'settings.ts';

/** Who loads what, among the files that some tests lead to. */
export interface Imports {
  /** These files, and all that they load. */
  reachedFrom(paths: Iterable<string>): Set<string>;
  /** These files, and all that load them. */
  reaching(paths: Iterable<string>): Set<string>;
  all: readonly string[];
  /** The files that may load more than is known. */
  openEnded: readonly string[];
}

/** `settings` has, for a test, the files of settings that name what is loaded before it. */
export async function importsOf(
  context: VerifyContext,
  settings: ReadonlyMap<string, readonly string[]>,
): Promise<Imports> {
  const { repo, snapshot } = context;
  const read = importReader(context, new Set([...settings.values()].flat()));
  // What a file loads depends on its text, on which files there are, and on the manifests.
  const layout = keyOf(
    version,
    context.policy.config.tests,
    [...snapshot].map(([path, id]) => (fileTypeOf(path)?.manifest ? path + id : path)).sort(),
  );
  const kept = keptResult<{ layout: string; files: [string, FileImports][] }>(repo, 'imports')?.value;
  const known = new Map(kept?.layout === layout ? kept.files : []);

  const loads = new Map<string, readonly string[]>();
  let hasRead = false;
  const pending = new Set(settings.keys());
  for (const path of pending) {
    const id = snapshot.get(path) ?? stampOf(join(repo.root, path));
    if (known.get(path)?.id !== id) {
      known.set(path, { id, ...(await read(path)) });
      hasRead = true;
    }
    const targets = [...(known.get(path)?.loads ?? []), ...(settings.get(path) ?? [])];
    loads.set(path, targets);
    for (const next of targets) pending.add(next);
  }
  if (hasRead) keepResult(repo, 'imports', { layout, files: [...known] });

  const edges = [...loads].flatMap(([from, targets]) => targets.map((to) => ({ from, to })));
  const loaders = groupBy(edges, ({ to }) => to);
  return {
    reachedFrom: (paths) => closure(paths, (path) => loads.get(path) ?? []),
    reaching: (paths) => closure(paths, (path) => loaders.get(path)?.map(({ from }) => from) ?? []),
    all: [...loads.keys()],
    openEnded: [...loads.keys()].filter((path) => known.get(path)?.isOpenEnded),
  };
}

interface FileImports {
  /** Of the text that they were read from. */
  id: string;
  loads: readonly string[];
  isOpenEnded?: boolean;
}

function importReader(context: VerifyContext, settings: ReadonlySet<string>) {
  const { checking, files, roleOf } = context;
  const isOwnPackage = ownPackages(context);

  const leadsOutOfSight = (path: string, text: string) => {
    if (LOADS_BY_NAME.test(text)) return true;
    if (roleOf(path) !== 'source' && (startsProgram(text) || BYPASSES_IMPORTS.test(text))) return true;
    const specifiers = groupBy(checking.project.moduleAt(path)?.references() ?? [], ({ specifier }) => specifier);
    return [...specifiers.values()].some(([reference]) => {
      const target = reference && checking.project.resolve(path, reference);
      return target?.kind === 'package' && (isOwnPackage(target.name) || isAlias(path, target));
    });
  };

  return async (path: string): Promise<Omit<FileImports, 'id'>> => {
    const text = descriptorOf(path) && !isVendored(path) ? files.read(path) : undefined;
    await checking.loadLanguageOf(settings.has(path) ? ANY_SCRIPT : path);
    const loads = text === undefined ? [] : checking.project.loadedBy(path);
    // What settings import builds the tests, and is not under test.
    if (settings.has(path)) return { loads: [...(loads ?? []), ...namedIn(path, context)] };
    return { loads: loads ?? [], isOpenEnded: !loads || (text !== undefined && leadsOutOfSight(path, text)) };
  };
}

function closure(start: Iterable<string>, next: (path: string) => readonly string[]): Set<string> {
  const found = new Set(start);
  for (const path of found) for (const other of next(path)) found.add(other);
  return found;
}

/** A bundler's settings can make a scope of any folder. */
function isAlias(importer: string, { name, isDeclared }: { name: string; isDeclared(): boolean }): boolean {
  return descriptorOf(importer)?.family === 'script' && name.startsWith('@') && !isDeclared();
}

/** Go's modules and Python's packages may be installed from elsewhere in the repository. */
function ownPackages({ snapshot, files }: VerifyContext): (name: string) => boolean {
  const names = lazy(() =>
    [...snapshot.keys()].flatMap((path) => {
      if (baseName(path) === 'go.mod') return /^module\s+"?([^\s"]+)/m.exec(files.read(path) ?? '')?.[1] ?? [];
      const isTop = baseName(path) === '__init__.py' && !snapshot.has(joinPath(folderOf(path), '../__init__.py'));
      return isTop ? baseName(folderOf(path)) : [];
    }),
  );
  return (name) => names().some((own) => `${name}/`.startsWith(`${own}/`));
}

/** The scripts that settings or a test script name, such as set-up files. A package's entry points are not among them. */
function namedIn(settings: string, { files, checking }: VerifyContext): string[] {
  const whole = files.read(settings) ?? '';
  const text = settings.endsWith('package.json')
    ? (whole.match(/"test(?::unit)?": ?"(?:[^"\\]|\\.)*"|"jest": ?\{[\s\S]*/g)?.join() ?? '')
    : whole;
  const withoutLists = text.replace(
    /\b(?:include|exclude|collectCoverageFrom|coveragePathIgnorePatterns)"?: \[[^\]]*\]/g,
    '',
  );
  return [...withoutLists.matchAll(QUOTED_PATH)].flatMap(([, written = '']) => {
    const importer = joinPath(folderOf(settings), ANY_SCRIPT);
    const target = checking.project.resolve(importer, { specifier: `./${written}`, line: 1, need: 'optional' });
    return target.kind === 'found' ? target.paths : [];
  });
}
