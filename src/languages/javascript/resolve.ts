import type { Target } from '../../core/facts/modules.ts';
import { memoized } from '../../core/lazy.ts';
import { folderOf, joinPath } from '../../core/paths.ts';
import { baseName } from '../../core/text.ts';
import { oxcResolver } from '../../parsers/resolver.ts';
import { type Files, hasFile, type ModuleSystem, type Resolver } from '../modules/system.ts';
import { definitionsIn } from './definitions.ts';
import { moduleOf } from './module.ts';
import { aliased, packagesIn } from './packages.ts';

const ENDINGS = ['.ts', '.tsx', '.mts', '.cts', '.js', '.jsx', '.mjs', '.cjs'];
const SCRIPT_ENDING = /\.[cm]?[jt]sx?$/;
const PACKAGE_NAME = /^(?:@[a-z\d][\w.-]*\/)?[a-z\d][\w.-]*(?=\/|$)/;
/** Outside the project, installed or built. */
const NOT_SOURCE = /^\.\.|(?:^|\/)(?:node_modules|dist)\//;
const AUTO_IMPORTERS = ['nuxt', 'nitro', 'nitropack', 'unplugin-auto-import', 'wxt'];
const UNKNOWN: Target = { kind: 'unknown' };

export const modules: ModuleSystem = { moduleOf, definitionsIn, resolverFor, manifests: ['package.json'] };

function resolverFor(files: Files): Resolver {
  const packages = packagesIn(files);
  const oxc = oxcResolver(files.root, {
    tsconfig: 'auto',
    builtinModules: true,
    nodePath: false,
    conditionNames: ['source', 'import', 'require', 'node'],
    extensions: [...ENDINGS, '.d.ts', '.json'],
    extensionAlias: {
      '.js': ['.ts', '.tsx', '.js', '.jsx', '.d.ts'],
      '.jsx': ['.tsx', '.jsx'],
      '.mjs': ['.mts', '.mjs', '.d.mts'],
      '.cjs': ['.cts', '.cjs', '.d.cts'],
    },
  });
  const settingsFor = memoized(oxc.settingsFor);

  /** Types and platforms' variants stand beside a script, and may have names that it lacks. */
  function found(path: string): Target {
    const stem = path.replace(SCRIPT_ENDING, '');
    const beside = ['.d.ts', '.d.mts', '.js', '.cjs', '.mjs'].map((ending) => stem + ending);
    return { kind: 'found', paths: [path, ...beside.filter((other) => other !== path && hasFile(files, other))] };
  }

  function missing(places: readonly string[]): Target {
    const isUnclear = (place: string) => {
      const stem = baseName(place).replace(SCRIPT_ENDING, '');
      const variant = (name: string, of: string) =>
        name.startsWith(`${of}.`) && !/^(?:test|spec|stories|(?:module\.)?s?css)\b/.test(name.slice(of.length + 1));
      // A bundler may take `Button.ios.js` or `Button.vue` for `Button`, and frameworks make `$types` and `+types`.
      const hasVariant =
        files.list(folderOf(place)).some((name) => variant(name, stem)) ||
        files.list(place).some((name) => variant(name, 'index') || name === 'package.json');
      return hasVariant || /^\.\.|(?:^|\/)(?:node_modules|[$+]types)\b/.test(place);
    };
    const wouldBe = places.flatMap((place) => [...spellings(place), `${place.replace(SCRIPT_ENDING, '')}.d.ts`]);
    return places.some(isUnclear) ? UNKNOWN : { kind: 'missing', wouldBe };
  }

  /** A package's `exports` lead to what is built, which is absent or stale. Its sources are found by convention. */
  function inWorkspace(folder: string, subpath: string): Target {
    const places = [joinPath(folder, 'src', subpath), joinPath(folder, subpath)];
    const path = places.flatMap(spellings).find((each) => SCRIPT_ENDING.test(each) && hasFile(files, each));
    return path
      ? { kind: 'found', paths: [path], isGuess: true }
      : { kind: 'unknown', wouldBe: places.flatMap(spellings) };
  }

  function inPackage(name: string, importer: string, specifier: string): Target {
    const folder = packages.folderOf(name, importer);
    if (folder !== undefined) return inWorkspace(folder, specifier.slice(name.length));
    // A bundler's settings may make a package of any folder.
    const roots = packages.isListed(name, importer)
      ? []
      : ['', 'src'].filter((root) => files.list(joinPath(root, name)).length > 0);
    if (roots.length > 0)
      return { kind: 'unknown', wouldBe: roots.flatMap((root) => spellings(joinPath(root, specifier))) };
    return { kind: 'package', name, isDeclared: () => packages.declares(name, importer) };
  }

  const placesByAlias = (importer: string, specifier: string) =>
    specifier.startsWith('#')
      ? packages.internal(specifier, importer)
      : aliased(specifier, settingsFor(importer).paths);

  function bare(importer: string, specifier: string): Target {
    const { path, isBuiltin } = oxc.resolve(importer, specifier);
    if (isBuiltin || /^(?:node|bun|cloudflare|npm|jsr|https?|data):|^bun$/.test(specifier)) return { kind: 'builtin' };
    if (path && !NOT_SOURCE.test(path)) return found(path);
    const name = PACKAGE_NAME.exec(specifier)?.[0];
    if (name && (path || packages.isListed(name, importer))) return inPackage(name, importer, specifier);
    const places = placesByAlias(importer, specifier);
    if (places.length > 0) return missing(places);
    return name ? inPackage(name, importer, specifier) : UNKNOWN;
  }

  function relative(importer: string, specifier: string): Target {
    const { path, error } = oxc.resolve(importer, specifier);
    if (path) return path.startsWith('..') ? UNKNOWN : found(path);
    const isAbsent = error?.startsWith('Cannot') && !settingsFor(importer).rootDirs;
    return isAbsent ? missing([joinPath(folderOf(importer), specifier)]) : UNKNOWN;
  }

  function resolve(importer: string, written: string): Target {
    const specifier = written.replace(/(?!^)[?#].*/, '');
    if (!specifier || /^\/|!/.test(specifier)) return UNKNOWN;
    const target = /^\.\.?(?:\/|$)/.test(specifier) ? relative(importer, specifier) : bare(importer, specifier);
    // A query makes another module of the file.
    return target.kind === 'found' && specifier !== written ? { ...target, isWhole: true } : target;
  }

  const known = memoized((importer: string) => memoized((specifier: string) => resolve(importer, specifier)));
  return {
    resolve: (importer, { specifier }) => known(importer)(specifier),
    hasAutoImports: (path) => AUTO_IMPORTERS.some((name) => packages.isListed(name, path)),
  };
}

function spellings(path: string): string[] {
  const stem = path.replace(SCRIPT_ENDING, '');
  return [path, ...ENDINGS.flatMap((ending) => [stem + ending, `${stem}/index${ending}`])];
}
