export interface Import {
  /** As written. */
  specifier: string;
  /** The same with `/` between its parts, where the language has another separator. */
  name: string;
  line: number;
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
  imports: Import[];
  /** One that passes on all of another module has a name that starts with `*`. */
  exports: Export[];
}
