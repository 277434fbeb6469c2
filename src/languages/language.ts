import type { FactName, Facts } from '../core/facts/index.ts';
import type { Place, Role } from '../core/roles.ts';
import type { Grammar, NodeNames, SyntaxNode, SyntaxTree } from '../core/syntax.ts';
import type { ModuleSystem } from './modules/system.ts';
import type { Layout } from './outline.ts';

export interface Source {
  path: string;
  role: Role;
  /** The whole file. */
  text: string;
  /** The file with unaffected units folded away. Lines keep their numbers; the tree's offsets are into this text. */
  folded: string;
  /** Of `folded`, parsed on first use. Only for a language with a grammar. */
  tree(): SyntaxTree;
  /** The file that an import leads to, as it is now and not folded. `name` is what is taken from it, if anything. */
  imported(specifier: string, name?: string): Source | undefined;
  /** The other files whose names this one sees without an import, as they are now and not folded. */
  siblings(): Source[];
}

/** An extractor returns nothing for a file that such facts cannot be had from. */
export type Extractors = { [K in FactName]?: (source: Source) => Facts[K] | undefined };

export interface Language {
  grammar?: Grammar;
  /** The grammar rejects much valid code, so another parser gives the verdict on syntax. */
  grammarHasGaps?: true;
  nodeNames?: NodeNames;
  /** For code that the grammar would leave unread, such as a macro's arguments: a text with the same offsets to parse. */
  readAs?(text: string): string;
  /** For valid code that the grammar rejected: a text with the same offsets and structure that it may accept. */
  respell?(text: string, rejected: readonly SyntaxNode[], grammar: Grammar): string | undefined;
  layout?: Layout;
  /** For a file that embeds its code: the text with all else blanked, and every line where it was. */
  codeIn?(text: string, path: string): string;
  /** Gives the facts `module` and `definitions`, and makes the language's files part of the project's view. */
  modules?: ModuleSystem;
  /** Until then, only source files have facts about tests. */
  loadTestReader?(): Promise<void>;
  facts: Extractors;
}

export interface FileType {
  /** Files of one family can be renamed into each other. */
  family: string;
  /** How its name ends. A leading slash stands for the start of the name. */
  ends: readonly string[];
  /** Narrows `ends` down. */
  where?(name: string, path: string): boolean;
  /** Read before source files when time is short. */
  manifest?: true;
  load(): Promise<Language>;
}

/** A programming language's conventions. Every event loads these, so all that reads code stays behind `load`. */
export interface Descriptor extends FileType {
  /** Whether runners find the file by its name. */
  isTestName(place: Place): boolean;
  /** The role that the language's tools give a file, whatever its folders are called. */
  roleOf(place: Place): Role | undefined;
  /** Whether a file is a test unless its folders say otherwise. */
  mayBeTest?(place: Place): boolean;
  /** Matches what the name of a test file adds to that of its subject, up to the first dot. */
  testAffix: RegExp;
  /** Whether a file's tests still run if it has no test's name. */
  runsUnderAnyName?(path: string, text: string): boolean;
  /** Whether a production file has tests inside it. */
  hasInlineTests?(text: string): boolean;
}
