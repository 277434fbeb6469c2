import type { Definition, Module, Reference } from '../../core/facts/modules.ts';
import { lazy } from '../../core/lazy.ts';
import { lineFinder } from '../../core/text.ts';
import { oneOf } from '../../core/words.ts';
import { bodyOf } from '../modules/fingerprint.ts';
import { endOfBrackets, endOfStatement, mask, NAME, NOT_MEMBER, namesIn } from '../modules/text.ts';

/** The specifier of a file's own package. */
export const OWN_PACKAGE = '.';

const PROSE = /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|`[^`]*`?|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?/g;
const PREDECLARED =
  oneOf(`_ any append bool break byte cap case chan clear close comparable complex complex64 complex128
  const continue copy default defer delete else error fallthrough false float32 float64 for func go goto if imag import int
  int8 int16 int32 int64 interface iota len make map max min new nil package panic print println range real recover return
  rune select string struct switch true type uint uint8 uint16 uint32 uint64 uintptr var`);

const LIST = `${NAME}(?:,\\s*${NAME}){0,40}`;
const FUNCTION = new RegExp(`^[ \\t]*func (?:\\((?:\\w+ )?\\*?(${NAME})[^()]*\\) (?!func\\b))?(${NAME})(?=[([])`, 'gm');
/** Names before `:=` or a type, after `var`, and alone on a line of a group. It errs towards too many. */
const BINDING = new RegExp(
  `${NOT_MEMBER}(${LIST})(?=\\s*:=|[ \\t]+(?:[\\w([~\\x80-\\uffff]|\\*\\S|\\.\\.\\.|<-\\s*chan))`,
  'g',
);
const DECLARED = new RegExp(
  `\\b(?:var|const|type|goto|break|continue) (${LIST})|(?:^|[;(])[ \\t]*(${LIST})[ \\t]*=(?!=)|^[ \\t]+(${LIST})[ \\t]*$|^func \\([^()[]*\\[([^\\]]*)\\]`,
  'gm',
);
/** Not a label or a key. */
const USE = new RegExp(`${NOT_MEMBER}(${NAME})(?:\\.(${NAME})|(?![\\w\\x80-\\uffff]|\\s*:))`, 'g');
/** A variable, and the named type that it is declared with or made by. */
const TYPED = /\b(\w+)(?: \*?|(?:, \w+)? := &?)(?:(\w+)\.)?(?:(?:New)?(\w+)[{]|New(\w+)\(|(\w+)[,)\n])/g;

interface Import {
  specifier: string;
  line: number;
  /** What the code calls it, or most likely does. */
  name: string;
  isNameSure: boolean;
}

export function moduleOf(path: string, text: string, whole: string): Module {
  const code = lazy(() => mask(text, PROSE));
  const wholeCode = lazy(() => (whole === text ? code() : mask(whole, PROSE)));
  const lineAt = lineFinder(text);
  const imports = lazy(() => importsIn(text, code(), lineAt));
  const isUsed = ({ name }: Import) => name === '_' || name === '.' || isQualifier(name, wholeCode());
  return {
    names: lazy(() => new Set([...functionsIn(code()).map(({ name }) => name), ...valuesIn(code())])),
    mayHave: (name) => name.includes('.') && mayHaveMember(name, code()),
    passesOn: () => [],
    isPrivate: (name) => path.endsWith('_test.go') || !/(?:^|\.)[A-Z]\w*$/.test(name),
    references: lazy(() => {
      // An import that nothing accounts for may supply any qualifier, and a dot import any name at all.
      const isOpen = imports().some(({ name }) => name === '.');
      const hasUnnamed = imports().some((each) => !each.isNameSure && !isUsed(each));
      const uses = partsOf(code()).flatMap((part) => usesIn(part, imports(), lineAt, { isOpen, hasUnnamed }));
      return [...imports().map(asReference), ...uses];
    }),
    unusedImports: () =>
      imports()
        .filter((each) => each.isNameSure && each.name !== 'C' && !isUsed(each))
        .map(asReference),
  };
}

export function definitionsIn(_path: string, text: string): Definition[] {
  const code = mask(text, PROSE);
  const lineAt = lineFinder(text);
  return functionsIn(code).flatMap(({ name, start }) => {
    const body = () => {
      const end = endOfStatement(code, start);
      const own = code.slice(start, end);
      const locals = new Set([name, ...boundIn(own).filter((word) => !PREDECLARED.test(word))]);
      return bodyOf({ text: text.slice(start, end), code: own, bodyAt: own.indexOf(' {\n') + 1, locals });
    };
    // Methods are alike because an interface makes them so.
    return name === 'init' || name === '_'
      ? []
      : { name, line: lineAt(start), body: name.includes('.') ? undefined : body };
  });
}

function isQualifier(name: string, code: string): boolean {
  for (let at = code.indexOf(`${name}.`); at >= 0; at = code.indexOf(`${name}.`, at + 1)) {
    if (!/\w/.test(code.charAt(at - 1))) return true;
  }
  return false;
}

function asReference({ specifier, line }: Import): Reference {
  return { specifier, line, need: 'required' };
}

function importsIn(text: string, code: string, lineAt: (offset: number) => number): Import[] {
  return [...code.matchAll(/^[ \t]*import\b\s*(?:\([^)]*\)|.*)/gm)].flatMap(({ 0: block, index: start }) =>
    [...block.replace('import', '      ').matchAll(/(?:([\w.]+)[ \t]*)?(["`]"*["`])/g)].map((match) => {
      const [whole, alias, quoted = ''] = match;
      const end = start + match.index + whole.length;
      const specifier = text.slice(end - quoted.length + 1, end - 1);
      const last = specifier.replace(/[/.]v\d+$/, '').replace(/.*\/(?:go-)?|[-.]go$/g, '');
      const name = alias ?? last.replace(/\W/g, '');
      return {
        specifier,
        line: lineAt(end - 1),
        name,
        isNameSure: Boolean(alias) || !/^[^/]*\.|\//.test(specifier) || isStandard(specifier),
      };
    }),
  );
}

/** Every folder of the standard library that has packages below it. */
const STANDARD_FOLDERS =
  oneOf(`archive compress container crypto database debug encoding go hash html image index io log
  math mime net os path regexp runtime sync testing text time unicode`);

function isStandard(specifier: string): boolean {
  return STANDARD_FOLDERS.test(specifier.split('/', 1)[0]);
}

function functionsIn(code: string): { name: string; start: number }[] {
  return [...code.matchAll(FUNCTION)].map(({ 0: head, 1: owner, 2: name = '', index }) => ({
    name: owner ? `${owner}.${name}` : name,
    start: index + head.length,
  }));
}

/** The package's variables, constants and types. */
function valuesIn(code: string): string[] {
  const groups = [...code.matchAll(/^(?:var|const|type) ?\(/gm)].flatMap(({ 0: head, index }) => {
    const open = index + head.length;
    const group = code.slice(open, endOfBrackets(code, open - 1));
    const indent = /^[ \t]*(?=\S)/m.exec(group)?.[0];
    return namesIn(group, new RegExp(`(?:^${indent}|; *)(${LIST})`, 'gm'));
  });
  return [...groups, ...namesIn(code, new RegExp(`^(?:var|const|type) +(${LIST})`, 'gm'))];
}

/** As a field, or through a type that its owner embeds. */
function mayHaveMember(name: string, code: string): boolean {
  const [owner, member] = name.split('.');
  const declaration = new RegExp(`^(?:type |\\t)${owner}\\b.*`, 'm').exec(code);
  if (!declaration) return false;
  if (!declaration[0].includes(' struct')) return /interface|=/.test(declaration[0]);
  const open = code.indexOf('{', declaration.index);
  const fields = code.slice(open + 1, endOfBrackets(code, open) - 1);
  return new RegExp(`\\b${member}\\b|^\\s*\\*?[\\w.]+(?:\\[.*\\])?[ \\t]*(?:\`.*)?$`, 'm').test(fields);
}

interface Part {
  code: string;
  start: number;
}

/** The code after the imports, cut at each function. A name that is bound anywhere in a part counts as bound in all of it. */
function partsOf(code: string): Part[] {
  const blanked = code.replace(/^[ \t]*(?:package .*|import\b\s*(?:\([^)]*\)|.*))/gm, (head) =>
    ' '.repeat(head.length),
  );
  const starts = [0, ...[...blanked.matchAll(/^func [(\w]/gm)].map(({ index }) => index)];
  return starts.map((start, at) => ({ start, code: blanked.slice(start, starts[at + 1]) }));
}

function boundIn(code: string): string[] {
  return [...namesIn(code, BINDING), ...namesIn(code, DECLARED)];
}

function methodsIn(code: string): string[] {
  const ofInterfaces = [...code.matchAll(/\binterface ?\{(?!\})/g)].flatMap(({ 0: head, index }) =>
    namesIn(code.slice(index, endOfBrackets(code, index + head.length - 1)), /\b(\w+)\(/g),
  );
  return [...ofInterfaces, ...namesIn(code, /^[ \t]*func \([^()]*\) (\w+)/gm)];
}

function usesIn(
  { code, start }: Part,
  imports: readonly Import[],
  lineAt: (offset: number) => number,
  { isOpen, hasUnnamed }: { isOpen: boolean; hasUnnamed: boolean },
): Reference[] {
  const bound = new Set([...boundIn(code), ...methodsIn(code)]);
  const specifierOf = (qualifier: string | undefined) => imports.find(({ name }) => name === qualifier)?.specifier;
  const types = lazy(() => new Map([...code.matchAll(TYPED)].map((match) => [match[1], match])));

  const ofVariable = (variable: string, member: string, line: number): Reference | undefined => {
    const [, , qualifier, ...type] = types().get(variable) ?? [];
    const specifier = qualifier ? specifierOf(qualifier) : OWN_PACKAGE;
    if (!specifier || type.length === 0) return undefined;
    return { specifier, name: `${type.join('')}.${member}`, line, need: 'likely', isImplicit: true };
  };
  const ofFreeName = (word: string, member: string | undefined, line: number): Reference => {
    const specifier = member && specifierOf(word);
    if (specifier) return { specifier, name: member, line, need: 'required' };
    const need = isOpen || (member && hasUnnamed) ? 'likely' : 'required';
    return { specifier: OWN_PACKAGE, name: word, line, need, isImplicit: true, isQualifier: member ? true : undefined };
  };

  // The first use of each stands for the others.
  const uses = new Map<string, Reference | undefined>();
  for (const { 0: whole, 1: word = '', 2: member, index } of code.matchAll(USE)) {
    if (uses.has(whole) || PREDECLARED.test(word)) continue;
    if (!bound.has(word)) uses.set(whole, ofFreeName(word, member, lineAt(start + index)));
    else if (member) uses.set(whole, ofVariable(word, member, lineAt(start + index)));
  }
  return [...uses.values()].filter((use) => use !== undefined);
}
