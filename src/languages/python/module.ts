import type { Definition, Module, Reference } from '../../core/facts/modules.ts';
import { lazy } from '../../core/lazy.ts';
import { lineFinder } from '../../core/text.ts';
import { oneOf, wordsIn } from '../../core/words.ts';
import { bodyOf } from '../modules/fingerprint.ts';
import {
  around,
  blocksAround,
  endOfBrackets,
  endOfStatement,
  lineDeclaring,
  mask,
  mentionsOf,
  NOT_MEMBER,
  namesIn,
} from '../modules/text.ts';

const PROSE =
  /(#.*|\\\n)|"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*(?:""")?|'''[^'\\]*(?:(?:\\[\s\S]|'(?!''))[^'\\]*)*(?:''')?|"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?/g;
const IMPORT = /(?<=^|[:;])([ \t]*)(?:from +([^\s]+?) *\bimport\b *(\([^)]*\)|[^\n;]*)|import +([^\n;]*))/gm;
/** A function or class with all that is indented below it. */
const BLOCK = /^([ \t]*)(?:async +)?(?:def|class) +([^\s(:[]+).*(?:\n+\1[ \t)].*|\n[ \t]+$)*/gm;
const ASSIGNED = /^[ \t]*(?:type +)?([\w\x80-\uffff]+) *(?::[^=\n]+)?=(?!=)/gm;
/** Every other way to bind a name, and some that do not. */
const MAY_BIND = /^(.*)=(?!=)|\b(?:for|as|case) (.*)|^[ \t]*(\w+) *:/gm;
const LOCALS =
  /^[ \t]*\(?(\*?\w+(?:, ?\*?\w+)*),?\)? ?(?::[^=\n]+)?=(?!=)|\bfor ([\w, ()]{1,200}?) in\b|\bas (\w+)|\blambda ([\w, *]+):|\b(\w+) ?:=/gm;
const TRANSPARENT = /^(?:staticmethod|classmethod|pytest\.mark\..*)$/;
const DYNAMIC = /^__getattr__\b|\bglobals\(\)|\bsys\.modules\[__name__/m;
const GETATTR = /^([ \t]*)def __getattr__\((?!self).*(?:\n+\1[ \t)].*)*/m;
/** Inside a function, these reach only its own names. */
const DYNAMIC_AT_TOP = /\b(?:locals|vars)\(\)|\bexec\(/;
/** Those that a module is apt to define or import for itself, and can do without. */
const BUILTINS =
  oneOf(`abs aiter all anext any bin bool breakpoint bytearray bytes callable chr compile complex dict dir
  divmod enumerate exit filter float format hash help hex id input int isinstance iter len list map max min next object oct
  open ord pow print property quit range repr reversed round set slice sorted str sum super tuple type zip _ Warning`);

interface Import extends Reference {
  /** The name that it binds, or a dotted one by which the module is then known. */
  local: string;
}

export function moduleOf(path: string, text: string): Module {
  const code = lazy(() => mask(text, PROSE));
  const lineAt = lineFinder(text);
  const imports = lazy(() => importsIn(code(), lineAt));
  const topLevel = lazy(() => code().replace(BLOCK, '$1$2 = _'));
  const declared = lazy(() => new Set(namesIn(topLevel().replace(/\([^()]*\)/g, ''), ASSIGNED)));
  const names = lazy(() => {
    const imported = importsIn(topLevel(), () => 0).flatMap(({ local }) => wordsIn(local)[0] ?? []);
    return new Set([...declared(), ...imported]);
  });
  const passesOn = lazy(() => imports().filter(({ local }) => local === '*'));
  const isDynamic = lazy(() => DYNAMIC.test(code()) || DYNAMIC_AT_TOP.test(topLevel()));
  const mayBeBound = lazy(() => new Set([...namesIn(topLevel(), MAY_BIND), ...namesIn(code(), /\bglobal (.*)/g)]));

  const unboundUses = (name: string) => {
    const isBuiltin = BUILTINS.test(name) || /(?:Error|Warning|ExceptionGroup)$/.test(name);
    if (isBuiltin || passesOn().length > 0 || isDynamic() || imports().some(({ local }) => wordsIn(local)[0] === name))
      return [];
    const mentions = mentionsOf(name, code()).map((offset) => ({ offset, sides: around(code(), offset, name.length) }));
    if (mentions.some(({ sides }) => mayBind(...sides))) return [];
    return mentions.filter(({ sides }) => !/^\s*(?:from|import) /.test(sides[0])).map(({ offset }) => lineAt(offset));
  };

  return {
    names,
    mayHave: (name) => name.startsWith('__') || isDynamic() || mayBeBound().has(name) || mayServe(name, text, code()),
    passesOn,
    references: lazy(() => [...imports(), ...attributesIn(code(), imports(), lineAt)]),
    // Hardly anyone takes a test from a module, or what that only imports for itself.
    isPrivate: (name) =>
      (/(?:^|\/)test_[^/]*$/.test(path) && /^test/i.test(name)) ||
      (!declared().has(name) && !path.endsWith('__init__.py') && mentionsOf(name, code()).length > 1),
    scope: { names, unboundUses, definitionOf: (name) => lineDeclaring(name, text, /^(?:def |class )?(\w+) *[(:=]/gm) },
  };
}

/** A module's `__getattr__` may have any name, unless all that it does is compare it with some that are written out. */
function mayServe(name: string, text: string, code: string): boolean {
  const body = GETATTR.exec(code)?.[0];
  if (!body) return false;
  const [parameter] = namesIn(body, /^[^(]*\((\w+)/g);
  const otherUses = body.replace(/^.*|\b(?:if|elif) \w+ == .*|\braise .*/g, '');
  return wordsIn(otherUses).includes(parameter ?? '') || wordsIn(text).includes(name);
}

function mayBind(before: string, after: string): boolean {
  if (/\b(?:def|class|as|global|nonlocal|type) +$|\b(?:for|lambda|case)\b(?!.*(?: in |:))/.test(before)) return true;
  if (/^\s*:=/.test(after)) return true;
  return /(?:^|[(,*[;:])\s*$/.test(before) && /^\s*(?:[,)\]:]|=(?!=)|$)/.test(after);
}

function importsIn(code: string, lineAt: (offset: number) => number): Import[] {
  return [...code.matchAll(IMPORT)].flatMap(({ 0: whole, 1: indent = '', 2: from, 3: taken, 4: modules, index }) => {
    const list = taken ?? modules ?? '';
    const need = index > 0 && code[index - 1] !== '\n' ? 'optional' : needIn(blocksAround(code, index + indent.length));
    const listAt = index + whole.length - list.length;
    return [...list.matchAll(/([^\s(),]+)(?:\s+as\s+([^\s(),]+))?/g)].map(
      ({ 1: name = '', 2: local = name, index: at }): Import => {
        const line = lineAt(listAt + at);
        return from
          ? { specifier: from, name: name === '*' ? undefined : name, local, line, need }
          : { specifier: name, local, line, need };
      },
    );
  });
}

function needIn(blocks: readonly string[]): Reference['need'] {
  if (blocks.some((head) => /^(?:try|except|with)\b/.test(head))) return 'optional';
  return blocks.some((head) => /^(?:if|elif|else|def|async)\b(?!.*TYPE_CHECKING)/.test(head)) ? 'likely' : 'required';
}

/** What is taken from imported modules by attribute. Some of those will be classes or values instead. */
function attributesIn(code: string, imports: readonly Import[], lineAt: (offset: number) => number): Reference[] {
  const modules = new Map(
    imports.flatMap(({ specifier, name, local, need }) => {
      const dotted = name ? `${specifier}${specifier.endsWith('.') ? '' : '.'}${name}` : specifier;
      return need === 'optional' ? [] : [[local, dotted] as const];
    }),
  );
  return [...code.matchAll(new RegExp(`${NOT_MEMBER}(?<!from +|import +)\\w+(?:\\.\\w+){1,12}`, 'g'))].flatMap(
    ({ 0: chain, index }): Reference | [] => {
      const parts = chain.split('.');
      const at = parts.findLastIndex((_, count) => count > 0 && modules.has(parts.slice(0, count).join('.')));
      const specifier = at > 0 && modules.get(parts.slice(0, at).join('.'));
      return specifier ? { specifier, name: parts[at], line: lineAt(index), need: 'likely', isImplicit: true } : [];
    },
  );
}

export function definitionsIn(_path: string, text: string): Definition[] {
  const code = mask(text, PROSE);
  const lineAt = lineFinder(text);
  return headsIn(code, '').flatMap(({ name, start, isClass, isDecorated }) => {
    const end = endOfStatement(code, start);
    const own = code.slice(start, end);
    const body = isClass ? undefined : () => functionBody(name, text.slice(start, end), own);
    const indent = isClass ? /:[ \t]*\n\s*?^([ \t]+)\S/m.exec(own)?.[1] : undefined;
    const methods = (indent ? headsIn(own, indent) : [])
      .filter((method) => !method.isDecorated)
      .map((method) => ({ name: `${name}.${method.name}`, line: lineAt(start + method.start) }));
    return isDecorated ? methods : [{ name, line: lineAt(start), body }, ...methods];
  });
}

/** The functions and classes at one depth. A decorator may keep an earlier one of the name, as those of overloads do. */
function headsIn(code: string, indent: string) {
  const statements = [...code.matchAll(new RegExp(`^${indent}(?:(?:async )?(def|class) (\\w+)|@([\\w.]+))`, 'gm'))];
  return statements.flatMap(({ 0: head, 1: keyword, 2: name, index }, at) => {
    if (!name || name === '_') return [];
    let first = at;
    while (statements[first - 1]?.[3]) first--;
    const isDecorated = statements.slice(first, at).some(({ 3: decorator = '' }) => !TRANSPARENT.test(decorator));
    return { name, start: index + head.length, isClass: keyword === 'class', isDecorated };
  });
}

function functionBody(name: string, text: string, masked: string) {
  const bodyAt = endOfBrackets(masked, masked.indexOf('('));
  const code = masked.replace(/(?=[r"'])(?<=:\s*\n\s*)r?["']"+["']?(?=\s*\n)/, (docstring) =>
    ' '.repeat(docstring.length),
  );
  const parameters = namesIn(code.slice(0, bodyAt), /[(,]\s*\**(\w+)(?=\s*[,:=)])/g);
  return bodyOf({ text, code, bodyAt, locals: new Set([name, ...parameters, ...namesIn(code.slice(bodyAt), LOCALS)]) });
}
