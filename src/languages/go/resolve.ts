import type { Target } from '../../core/facts/modules.ts';
import { memoized } from '../../core/lazy.ts';
import { folderOf, foldersAbove, joinPath } from '../../core/paths.ts';
import { oneOf } from '../../core/words.ts';
import { type Files, hasFile, type ModuleSystem, type Resolver } from '../modules/system.ts';
import { definitionsIn, moduleOf, OWN_PACKAGE } from './module.ts';

const PLATFORMS = oneOf(`aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris wasip1
  windows zos 386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 ppc64le riscv64 s390x wasm`);

export const modules: ModuleSystem = {
  moduleOf,
  definitionsIn,
  resolverFor,
  manifests: ['go.mod'],
  variantOf(path, text) {
    const suffix = /_(\w+?)(?:_test)?\.go$/.exec(path)?.[1]?.split('_').at(-1);
    return /^\/\/(?:go:| \+)build .*/m.exec(text)?.[0] ?? (PLATFORMS.test(suffix) ? suffix : undefined);
  },
  namespaceOf: (text) => /^package (\w+)/m.exec(text)?.[1],
};

function resolverFor(files: Files): Resolver {
  const filesIn = memoized((folder: string) =>
    files.list(folder).flatMap((name) => (name.endsWith('.go') ? joinPath(folder, name) : [])),
  );

  const moduleAt = memoized((folder: string) => {
    const text = files.read(joinPath(folder, 'go.mod')) ?? '';
    const name = /^module\s+"?([^\s"]+)/m.exec(text)?.[1];
    return name ? { folder, name, words: text.split(/[\s"]+/) } : undefined;
  });

  const modulesAbove = (path: string) => foldersAbove(path).flatMap((folder) => moduleAt(folder) ?? []);

  /** Outside a module, there is no telling what a file is built with. */
  function ownPackage(path: string): Target {
    const folder = folderOf(path);
    return { kind: 'found', paths: filesIn(folder), folder, isGuess: modulesAbove(path).length === 0 || undefined };
  }

  function imported(importer: string, specifier: string): Target {
    const isIn = (module: string) => `${specifier}/`.startsWith(`${module}/`);
    const [own, ...outer] = modulesAbove(importer);
    const owner = [own, ...outer].find((module) => module && isIn(module.name));
    // A longer path may be a module of its own, such as a later major version.
    const isRequired = own?.words.some((word) => word.length > (owner?.name.length ?? 0) && isIn(word));
    if (owner) {
      const folder = joinPath(owner.folder, specifier.slice(owner.name.length));
      const paths = filesIn(folder).filter((path) => folder === folderOf(importer) || !path.endsWith('_test.go'));
      const isGuess = isRequired || owner !== own || undefined;
      if (paths.length > 0) return { kind: 'found', paths, folder, isGuess };
      if (!isGuess) return { kind: 'missing', wouldBe: [joinPath(folder, 'doc.go')], folder };
    }
    if (!/^[^/]*\./.test(specifier)) return { kind: 'builtin' };
    const isInWorkspace = () => foldersAbove(importer).some((folder) => hasFile(files, joinPath(folder, 'go.work')));
    return { kind: 'package', name: specifier, isDeclared: () => !own || Boolean(isRequired) || isInWorkspace() };
  }

  const siblingsOf = (path: string) => filesIn(folderOf(path)).filter((other) => other !== path);
  return {
    resolve: (importer, { specifier }) =>
      specifier === OWN_PACKAGE ? ownPackage(importer) : imported(importer, specifier),
    siblingsOf,
    loadedWith: (path) => siblingsOf(path).filter((other) => !other.endsWith('_test.go')),
  };
}
