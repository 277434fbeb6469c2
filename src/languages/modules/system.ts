import type { Definition, Module, Reference, Target } from '../../core/facts/modules.ts';

/** The project's files, as far as resolving an import needs them. */
export interface Files {
  /** Absolute. */
  root: string;
  read(path: string): string | undefined;
  /** The names in a folder. Those of folders end with a slash. */
  list(folder: string): readonly string[];
}

export interface Resolver {
  resolve(importer: string, reference: Reference): Target;
  /** The files whose names this one sees without importing them. */
  siblingsOf?(path: string): readonly string[];
  /** Whether a tool adds the imports that this file lacks. */
  hasAutoImports?(path: string): boolean;
  /** The files that run with this one though it does not mention them. */
  loadedWith?(path: string): readonly string[];
}

/** How a language's files refer to each other. It reads text, not trees, so that a whole project is cheap to ask. */
export interface ModuleSystem {
  /** Nothing for a file that cannot be made out. `text` may be the `whole` with some units folded away. */
  moduleOf(path: string, text: string, whole: string): Module | undefined;
  definitionsIn(path: string, text: string): Definition[];
  resolverFor(files: Files): Resolver;
  /** The names of the files that mark the root of a package. */
  manifests: readonly string[];
  /** Set for a file that only some builds include. */
  variantOf?(path: string, text: string): string | undefined;
  /** Equal for siblings that may not define the same name. */
  namespaceOf?(text: string): string | undefined;
}

export function hasFile({ list }: Files, path: string): boolean {
  const cut = path.lastIndexOf('/');
  return list(path.slice(0, Math.max(0, cut))).includes(path.slice(cut + 1));
}
