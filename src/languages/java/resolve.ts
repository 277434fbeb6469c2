import type { Reference, Target } from '../../core/facts/modules.ts';
import { lazy, memoized } from '../../core/lazy.ts';
import { folderOf, joinPath } from '../../core/paths.ts';
import { type Files, hasFile, type ModuleSystem, type Resolver } from '../modules/system.ts';
import { definitionsIn, moduleOf, packageOf } from './module.ts';

/** How deep below the root a build's modules are looked for. */
const MODULE_DEPTH = 3;
/** What annotation processors, compilers of schemas and Kotlin's compiler call their classes. */
const GENERATED =
  /_|\$|^(?:R|BR|(?:Q|Dagger|Immutable|Modifiable|Auto|Generated)[A-Z].*)$|(?:BuildConfig|Builder|Grpc|Impl|Protos?|OuterClass|Binding|Factory|Lexer|Parser|Visitor|Listener|Kt)$/;
/** A file in one of these languages may define any class of its package, whatever its own name. */
const OTHER_LANGUAGE = /\.(?:kt|groovy|scala)$/;

export const modules: ModuleSystem = {
  moduleOf,
  definitionsIn,
  resolverFor,
  manifests: ['pom.xml', 'build.gradle', 'build.gradle.kts'],
};

function resolverFor(files: Files): Resolver {
  const foldersIn = (folder: string) =>
    files.list(folder).flatMap((name) => (name.endsWith('/') && !name.startsWith('.') ? joinPath(folder, name) : []));
  /** `src/main/java`, `src/test/kotlin` and their like. */
  const rootsOfModule = (module: string) => foldersIn(joinPath(module, 'src')).flatMap(foldersIn);
  const modulesBelow = (folder: string, depth: number): string[] => {
    const inner =
      depth > 0 ? foldersIn(folder).filter((each) => !/(?:^|\/)(?:src|build|target|node_modules)$/.test(each)) : [];
    return [folder, ...inner.flatMap((each) => modulesBelow(each, depth - 1))];
  };
  const allRoots = lazy(() => modulesBelow('', MODULE_DEPTH).flatMap(rootsOfModule));

  /** The source roots of a file's own module. */
  const rootsNear = memoized((importer: string) => {
    const depth = packageOf(files.read(importer) ?? '')
      .split('.')
      .filter(Boolean).length;
    const root = joinPath(folderOf(importer), '../'.repeat(depth));
    const module = /^(.*?)\/?src\/[^/]+\/[^/]+$/.exec(root)?.[1];
    return [...new Set([root, ...(module === undefined ? [] : rootsOfModule(module))])];
  });
  const hasOtherLanguage = memoized((folder: string) => files.list(folder).some((name) => OTHER_LANGUAGE.test(name)));

  function resolve(importer: string, { specifier, within = [''] }: Reference): Target {
    if (/^javax?\./.test(specifier)) return { kind: 'builtin' };
    const stems = within.map((name) => joinPath(`${name}.${specifier}`.replaceAll('.', '/')));
    const placesIn = (roots: readonly string[]) =>
      stems.flatMap((stem) => roots.map((root) => joinPath(root, `${stem}.java`)));
    const near = placesIn(rootsNear(importer));
    const own = near.find((path) => hasFile(files, path));
    if (own) return { kind: 'found', paths: [own] };

    // Only the build knows which of several modules this one sees.
    const anywhere = placesIn(allRoots());
    const found = anywhere.filter((path) => hasFile(files, path));
    if (found.length > 0 || [...near, ...anywhere].map(folderOf).some(hasOtherLanguage))
      return { kind: 'found', paths: found, isGuess: found.length > 1 || undefined };
    const name = specifier.slice(specifier.lastIndexOf('.') + 1);
    if (name === '*')
      return { kind: 'missing', wouldBe: anywhere.filter((path) => files.list(folderOf(path)).length > 0) };
    const isOwnPackage = near.some((path) => files.list(folderOf(path)).some((entry) => entry.endsWith('.java')));
    if (isOwnPackage && !GENERATED.test(name)) return { kind: 'missing', wouldBe: [...near, ...anywhere] };
    return { kind: 'package', name: specifier, isDeclared: () => true, wouldBe: [...near, ...anywhere] };
  }

  const siblingsOf = (path: string) =>
    files
      .list(folderOf(path))
      .map((name) => joinPath(folderOf(path), name))
      .filter((other) => other.endsWith('.java') && other !== path);
  return { resolve, siblingsOf };
}
