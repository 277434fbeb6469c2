import type { Reference, Target } from '../core/facts/modules.ts';
import { memoized } from '../core/lazy.ts';
import { foldersAbove, joinPath } from '../core/paths.ts';
import type { ModuleGraph } from '../core/project.ts';
import { descriptorOf } from '../languages/index.ts';
import type { Language } from '../languages/language.ts';
import { type Files, hasFile, type ModuleSystem } from '../languages/modules/system.ts';
import { roleOf } from '../languages/roles.ts';
import { startsProgram } from './programs.ts';

/** More than an edit has time to read. A test that reaches so many may as well reach everything. */
const MAX_REACH = 200;

/** Answers from the files themselves, as they are asked about. */
export function moduleGraph(files: Files, languageOf: (path: string) => Language | undefined): ModuleGraph {
  const resolverOf = memoized((system: ModuleSystem) => system.resolverFor(files));
  const resolverFor = (path: string) => {
    const system = languageOf(path)?.modules;
    return system && resolverOf(system);
  };
  const reading = <T>(work: (system: ModuleSystem, path: string, code: string) => T) =>
    memoized((path: string) => {
      const { modules, codeIn } = languageOf(path) ?? {};
      const text = modules && files.read(path);
      return modules && text !== undefined ? work(modules, path, codeIn?.(text, path) ?? text) : undefined;
    });
  const moduleAt = reading((system, path, code) => system.moduleOf(path, code, code));
  const definitionsAt = reading((system, path, code) => system.definitionsIn(path, code));
  const variantOf = reading((system, path, code) => system.variantOf?.(path, code));
  const targetsOf = memoized((_importer: string) => new Map<string, Target>());
  const resolve = (importer: string, reference: Reference): Target => {
    const key = `${reference.specifier} ${reference.name} ${reference.within}`;
    const target = targetsOf(importer).get(key) ??
      resolverFor(importer)?.resolve(importer, reference) ?? { kind: 'unknown' };
    targetsOf(importer).set(key, target);
    return target;
  };

  const loadedBy = memoized((path: string): string[] | undefined => {
    if (!descriptorOf(path) || !hasFile(files, path)) return [];
    const targets = moduleAt(path)
      ?.references()
      .flatMap((reference) => {
        const target = resolve(path, reference);
        return reference.isImplicit && target.kind === 'unknown' ? [] : target;
      });
    if (!targets || targets.some(({ kind }) => kind === 'unknown')) return undefined;
    const implied = resolverFor(path)?.loadedWith?.(path) ?? [];
    return [...new Set([...implied, ...targets.flatMap(pathsOf)])];
  });

  const isDriver = memoized((path: string) => roleOf(path, []) !== 'source' && startsProgram(files.read(path) ?? ''));

  function reach(start: string, maxFiles = MAX_REACH): ReadonlySet<string> | 'everything' {
    const reached = new Set([start]);
    let filesRead = 0;
    for (const path of reached) {
      const next = loadedBy(path);
      if (next?.length) filesRead++;
      if (!next || filesRead > maxFiles || isDriver(path)) return 'everything';
      for (const other of next) reached.add(other);
    }
    // A test that imports no code of the project starts it some other way.
    const isCode = (path: string) => path !== start && roleOf(path, []) === 'source' && descriptorOf(path);
    return [...reached].some(isCode) ? reached : 'everything';
  }

  return {
    moduleAt,
    definitionsAt: (path) => definitionsAt(path) ?? [],
    resolve,
    siblingsOf: (path) => resolverFor(path)?.siblingsOf?.(path) ?? [],
    loadedBy,
    reach,
    hasAutoImports: (path) => resolverFor(path)?.hasAutoImports?.(path) ?? false,
    buildOf(path) {
      const manifests = languageOf(path)?.modules?.manifests ?? [];
      const root = foldersAbove(path).find((folder) =>
        manifests.some((name) => hasFile(files, joinPath(folder, name))),
      );
      return JSON.stringify([descriptorOf(path)?.family, root, variantOf(path)]);
    },
    namespaceOf: reading((system, path, code) => (variantOf(path) ? undefined : system.namespaceOf?.(code))),
  };
}

function pathsOf(target: Target): readonly string[] {
  if (target.kind === 'found') return target.paths;
  return target.kind === 'missing' ? (target.wouldBe ?? []) : [];
}
