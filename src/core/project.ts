import type { Definition, Module, Reference, Target } from './facts/modules.ts';
import type { Role } from './roles.ts';
import type { Version } from './version.ts';

export interface ProjectFile {
  path: string;
  role: Role;
  text: string;
}

/**
 * The repository with the change in it, as a check may ask about it. Nothing is read until it is asked for, and a
 * promise may cost a git process. Code can be asked about only in the languages of the files that are being judged.
 */
export interface Project extends ModuleGraph {
  /** Nothing for a file that is missing, or is not text. */
  read(path: string): string | undefined;
  /** Any file, changed or not. */
  versionOf(path: string): Version | undefined;
  /** Every path that git tracks. */
  trackedPaths(): Promise<readonly string[]>;
  /** The other files that have this manifest's name, changed or not. */
  manifestsBeside(path: string): Promise<readonly ProjectFile[]>;
  /** The files that hold any of these texts. Vendored and ignored ones are left out. */
  filesWith(...texts: string[]): Promise<readonly ProjectFile[]>;
  /** The production files that had a function with this fingerprint when last indexed. Throws `Undecidable` without an index. */
  filesWithFunction(fingerprint: string): Promise<readonly string[]>;
  /** Whether git would not keep one of these paths, so that a build or an install is what supplies it. */
  ignoresAny(paths: readonly string[]): Promise<boolean>;
}

/** Who imports what. */
export interface ModuleGraph {
  moduleAt(path: string): Module | undefined;
  definitionsAt(path: string): readonly Definition[];
  resolve(importer: string, reference: Reference): Target;
  /** The files whose names this one sees without importing them. */
  siblingsOf(path: string): readonly string[];
  /** The files that this one loads itself, deleted ones included. Nothing if they cannot all be known. */
  loadedBy(path: string): readonly string[] | undefined;
  /** The files whose code may run when this one does, deleted ones included. `everything` where its imports do not tell. */
  reach(path: string, maxFiles?: number): ReadonlySet<string> | 'everything';
  /** Whether a tool adds the imports that a file lacks. */
  hasAutoImports(path: string): boolean;
  /** Equal for files that are built together: in one package, and for the same platforms. */
  buildOf(path: string): string;
  /** Equal for siblings that may not define the same name. */
  namespaceOf(path: string): string | undefined;
}
