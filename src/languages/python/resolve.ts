import type { Reference, Target } from '../../core/facts/modules.ts';
import { memoized } from '../../core/lazy.ts';
import { folderOf, foldersAbove, joinPath } from '../../core/paths.ts';
import { baseName } from '../../core/text.ts';
import { type Files, hasFile, type ModuleSystem, type Resolver } from '../modules/system.ts';
import { definitionsIn, moduleOf } from './module.ts';
import { STANDARD_MODULES } from './stdlib.ts';

const MANIFEST =
  /^(?:pyproject\.toml|setup\.(?:py|cfg)|Pipfile|tox\.ini|environment.*\.ya?ml|.*requirements.*\.(?:txt|in))$/;
/** Modules whose name is no part of their distribution's. */
const DISTRIBUTIONS: Record<string, string> = {
  bs4: 'beautifulsoup',
  bson: 'pymongo',
  cv2: 'opencv',
  fitz: 'pymupdf',
  google: 'protobuf',
  mpl_toolkits: 'matplotlib',
  MySQLdb: 'mysqlclient',
  rest_framework: 'djangorestframework',
  skimage: 'scikitimage',
  sklearn: 'scikitlearn',
};

export const modules: ModuleSystem = {
  moduleOf,
  definitionsIn,
  resolverFor,
  manifests: ['pyproject.toml', 'setup.py'],
};

function resolverFor(files: Files): Resolver {
  const isPackage = (folder: string) => hasFile(files, joinPath(folder, '__init__.py'));

  /** `stem` is a module's path without its ending. */
  function moduleAt(stem: string): Target {
    const paths = [joinPath(stem, '__init__.py'), `${stem}.py`];
    const found = paths.find((path) => hasFile(files, path));
    if (found) return { kind: 'found', paths: [found] };
    // A compiled module, a stub or a folder with no `__init__.py` has names that cannot be read.
    const isOpaque = files.list(folderOf(stem)).some((name) => name.startsWith(`${baseName(stem)}.`));
    const isFolder = files.list(stem).some((name) => name !== '__pycache__/');
    return isOpaque || isFolder ? { kind: 'found', paths: [] } : { kind: 'missing', wouldBe: paths };
  }

  function below(root: string, dotted: string, name: string | undefined): Target {
    const stem = joinPath(root, dotted.replaceAll('.', '/'));
    const submodule = name === undefined ? undefined : moduleAt(joinPath(stem, name));
    if (submodule?.kind === 'found') return { ...submodule, isWhole: true };
    const target = moduleAt(stem);
    if (submodule?.kind === 'missing' && target.kind === 'found') return { ...target, wouldBe: submodule.wouldBe };
    // A module can stand in for a package, and a package can extend its path.
    const parent = files.read(`${folderOf(stem)}.py`) ?? files.read(joinPath(folderOf(stem), '__init__.py')) ?? '';
    return target.kind === 'missing' && /sys\.modules|sys\.meta_path|__path__|declare_namespace/.test(parent)
      ? { kind: 'unknown' }
      : target;
  }

  function absolute(importer: string, { specifier, name }: Reference): Target {
    const [top = ''] = specifier.split('.');
    if (STANDARD_MODULES.test(top) || /^__|^_typeshed|^_thread/.test(top) || top === 'typing_extensions')
      return { kind: 'builtin' };
    const outside = foldersAbove(importer).filter((folder) => !folder || !isPackage(folder));
    const roots = outside.flatMap((folder) => [folder, joinPath(folder, 'src')]);
    const holds = (root: string) => isPackage(joinPath(root, top)) || hasFile(files, joinPath(root, `${top}.py`));
    const root = roots.find((each) => holds(each) && joinPath(each, `${top}.py`) !== importer);
    const guess = root ?? roots.find((each) => files.list(joinPath(each, top)).length > 0);
    if (guess === undefined) return external(importer, top, roots);
    const target = below(guess, specifier, name);
    // A folder of tests or scripts may be named after the library that it uses.
    const isSure = root !== undefined && (root === folderOf(importer) || isOwnRoot(root));
    if (isSure) return target;
    return target.kind === 'found' ? { ...target, isGuess: true } : { kind: 'unknown' };
  }

  const isOwnRoot = (root: string) =>
    !root || baseName(root) === 'src' || files.list(root).some((name) => MANIFEST.test(name) || name === 'manage.py');

  const declaredAt = memoized((folder: string) => {
    const beside = files.list(folder).filter((name) => MANIFEST.test(name));
    const listed = files.list(joinPath(folder, 'requirements')).map((name) => `requirements/${name}`);
    return plain([...beside, ...listed].map((name) => files.read(joinPath(folder, name)) ?? '').join('\n'));
  });

  function external(importer: string, top: string, roots: readonly string[]): Target {
    const declared = () => foldersAbove(importer).map(declaredAt).join('');
    const isListed = () => [top, DISTRIBUTIONS[top] ?? top].some((name) => declared().includes(plain(name)));
    // A script may declare its own, or add to the path.
    const isSelfSufficient = () => /^# \/\/\/ script|\bsys\.path\b/m.test(files.read(importer) ?? '');
    return {
      kind: 'package',
      name: top,
      isDeclared: () => !declared() || isListed() || isSelfSufficient(),
      get wouldBe() {
        const isInstalled = new RegExp(`["'\n]${plain(top)}(?:[<>=~[\n]|["'],)`).test(`\n${declared()}\n`);
        return isInstalled
          ? []
          : roots.flatMap((root) => [joinPath(root, `${top}.py`), joinPath(root, top, '__init__.py')]);
      },
    };
  }

  return {
    resolve(importer, reference) {
      const dots = reference.specifier.search(/[^.]|$/);
      if (dots === 0) return absolute(importer, reference);
      const root = foldersAbove(importer)[dots - 1];
      return root === undefined ? { kind: 'unknown' } : below(root, reference.specifier.slice(dots), reference.name);
    },
    loadedWith: (path) =>
      foldersAbove(path)
        .flatMap((folder) => [joinPath(folder, '__init__.py'), joinPath(folder, 'conftest.py')])
        .filter((other) => hasFile(files, other)),
  };
}

function plain(text: string): string {
  return text.toLowerCase().replace(/[-_.]/g, '');
}
