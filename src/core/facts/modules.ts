/** A file's mention of another module, or of a name in one. */
export interface Reference {
  /** The module, as written. */
  specifier: string;
  name?: string;
  line: number;
  /**
   * - `required`: the file cannot be loaded or compiled without it.
   * - `likely`: the text alone cannot tell, so it counts only against something that was there and is gone.
   * - `optional`: the file copes without it.
   */
  need: 'required' | 'likely' | 'optional';
  /** No import spells it out: the name is in scope by the language's rules. */
  isImplicit?: true;
  /** The name stands before a dot, as that of a package would. */
  isQualifier?: true;
  /** The packages in which to look for a specifier that is not qualified. */
  within?: readonly string[];
}

/** A file as other files see it, and what it takes from them. */
export interface Module {
  /** What it declares for others. A member is `Owner.member`. */
  names(): ReadonlySet<string>;
  /** Whether it may have a name that it does not plainly declare. */
  mayHave(name: string): boolean;
  /** The modules whose names it has as well. */
  passesOn(): readonly Reference[];
  references(): readonly Reference[];
  /** Whether one of its names can be used only by itself and its siblings. */
  isPrivate?(name: string): boolean;
  /** Where the language forbids them. */
  unusedImports?(): readonly Reference[];
  /** Where a file's use of its own names is not among its references. */
  scope?: {
    names(): ReadonlySet<string>;
    /** The line of code that defines one of them. Nothing for one that is imported. */
    definitionOf(name: string): string | undefined;
    /** The lines that use a name which nothing in the file binds. */
    unboundUses(name: string): number[];
  };
}

/** What a reference leads to. */
export type Target = Place & (Found | Package | { kind: 'missing' | 'builtin' | 'unknown' });

interface Place {
  /** Files that are not there, and that it would lead to if they were. */
  wouldBe?: readonly string[];
  /** Set where all the files of a folder are one module. */
  folder?: string;
}

interface Found {
  kind: 'found';
  /** Empty for a module that has no source. */
  paths: readonly string[];
  /** Found by convention, not by the language's rules. */
  isGuess?: true;
  /** The reference's name is not one of these files' names: it stands for all of them. */
  isWhole?: true;
}

interface Package {
  kind: 'package';
  name: string;
  /** False only if there is a manifest that should declare it, and none does. */
  isDeclared(): boolean;
}

/** A function, method or type, defined whatever conditions hold. */
export interface Definition {
  /** Two of one name in one scope cannot both be in effect. */
  name: string;
  line: number;
  /** Another of its name is an overload, or a fault of syntax. */
  overloads?: true;
  /** Only for a function that could be called from elsewhere, and is long enough to be worth it. */
  body?(): FunctionBody | undefined;
}

export interface FunctionBody {
  /** Equal for functions that differ only in formatting, comments and the names of their variables. */
  fingerprint: string;
  /** The names that it takes from around it. */
  freeNames: ReadonlySet<string>;
}

/** Something that other modules can use: a declaration, or a member of one. */
export interface Export {
  name: string;
  /** The qualified name of the class, interface or namespace that it belongs to. */
  owner?: string;
  line: number;
  /** Missing where the declaration is out of sight: in another file, or untouched by the change. */
  signature?: Signature;
  /** Whoever implements its owner has to supply it. */
  required?: boolean;
}

export interface Signature {
  /** As written. */
  text: string;
  /** Equal for signatures that differ only in what no caller can tell, such as formatting. */
  key: string;
}

export interface ModuleFacts {
  module: Module;
  definitions: Definition[];
  /** One that passes on all of another module has a name that starts with `*`. */
  exports: Export[];
}
