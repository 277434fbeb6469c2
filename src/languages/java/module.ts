import type { Definition, Module, Reference } from '../../core/facts/modules.ts';
import { lazy } from '../../core/lazy.ts';
import { baseName, lineFinder } from '../../core/text.ts';
import { oneOf } from '../../core/words.ts';
import { bodyOf } from '../modules/fingerprint.ts';
import { endOfBrackets, mask, NOT_MEMBER, namesIn, WORD_START } from '../modules/text.ts';

const PROSE =
  /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|"""[\s\S]*?(?:(?<!\\)"""|$)|"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?/g;
const IMPORT = /^[ \t]*import\s+(static\s+)?([\w$.]+?)(\.\*)?\s*;/gm;
/** A type, then a name, then a bracket. */
const METHOD = new RegExp(
  `${WORD_START}(?=[\\w$]+\\s*\\()(?<=(?:[\\w$\\]]|(?<!-)>)\\s+)(?<!\\b(?:new|return|throw|else|yield|assert|case|do|record|public|protected|private)\\s+)([\\w$]+)\\s*\\(`,
  'g',
);
/** Also any other word in a list. */
const ENUM_CONSTANT = /[{,]\s*(?:@\w+(?:\([^()]*\))?\s+)*(\w+)(?=\s*[,;}({])/g;
const TYPE = /\b(?:class|interface|enum|record)\s+([\w$]+)/g;
const FIELD =
  /\b(?:public|protected|private|static)\s[^;=(){}]*?([\w$]+)\s*[=;]|^[ \t]*([A-Z][A-Z\d_]+)\s*(?:[,;({]|$)/gm;
/** A variable with its type. */
const VARIABLE = /(?<![\w$])([\w$]+)(?:<[^;=(){}]{0,200}>)?((?:\[\]|\.\.\.)*)\s+([a-z_$][\w$]*)(?=\s*[=;,):])/g;
const NOT_A_TYPE = oneOf('return throw else case yield assert new instanceof import package');
const KEYWORDS =
  oneOf(`assert boolean break byte case catch char class continue default do double else false final finally
  float for if instanceof int long new null return short switch synchronized throw throws true try var void while yield`);
const ALWAYS_THERE = oneOf(`class this super new clone equals finalize getClass hashCode notify notifyAll toString wait
  values valueOf name ordinal compareTo getDeclaringClass annotationType`);
/** The commonest, which spares looking for them in the project. */
const JAVA_LANG =
  oneOf(`Boolean Byte Character Class Double Exception Float Integer Long Math Object Override Short String
  StringBuilder System Thread Throwable`);
const USE = new RegExp(
  `${NOT_MEMBER}(?:((?:[a-z]\\w*\\.){2,})(?=[A-Z]))?([\\w$]+)(?:(?:\\s*\\.|::)([\\w$]+)|(?=(\\())|)`,
  'g',
);

export function packageOf(text: string): string {
  return /^[ \t]*package\s+([\w$.]+)\s*;/m.exec(text)?.[1] ?? '';
}

export function moduleOf(path: string, text: string): Module {
  const code = lazy(() => mask(text, PROSE));
  const lineAt = lineFinder(text);
  const own = baseName(path).replace('.java', '');
  const scope = lazy(() => scopeOf(code(), own, lineAt));
  const methods = lazy(() => methodsIn(code()));
  const declares = (name: string, lead = '') =>
    new RegExp(
      `${lead}(?:[\\w$\\]]|(?<!-)>)(?<!\\b(?:new|return|throw|else))\\s+${name.replaceAll('$', '\\$')}\\s*[(=;,)[]`,
    ).test(code());
  return {
    // A method that overrides another does not go when it is removed, and nothing calls a test.
    names: lazy(() => {
      const declared = methods().flatMap(({ name, head }) => (/@(?:Override|\w*Test)\b/.test(head) ? [] : name));
      return new Set([...declared, ...namesIn(code(), TYPE), ...namesIn(code(), FIELD)]);
    }),
    mayHave: (name) =>
      ALWAYS_THERE.test(name) ||
      code().includes('lombok') ||
      declares(name) ||
      namesIn(code(), /,\s*(\w+)\s*=(?!=)/g).includes(name) ||
      (/^[A-Z]/.test(name) && /\benum\s/.test(code()) && namesIn(code(), ENUM_CONSTANT).includes(name)),
    isPrivate(name) {
      const overloads = methods().filter((method) => method.name === name);
      if (overloads.length > 0) return overloads.every(({ head }) => /\bprivate\b/.test(head));
      return declares(name, '\\bprivate\\s[^;=(){}]*');
    },
    passesOn: lazy(() => supertypesOf(code(), own, scope())),
    references: lazy(() => [...scope().imports, ...usesIn(code(), own, scope(), lineAt)]),
  };
}

interface Scope {
  imports: Reference[];
  /** The type that a simple name stands for. */
  typeNamed(name: string, line: number): Reference;
  /** Those that are declared in the file, or imported as members. */
  isLocal(name: string): boolean;
  hasStaticWildcard: boolean;
}

function scopeOf(code: string, own: string, lineAt: (offset: number) => number): Scope {
  const within = [packageOf(code)];
  const types = new Map<string, string>();
  const locals = new Set(namesIn(code, TYPE).filter((name) => name !== own));
  const imports = [...code.matchAll(IMPORT)].map(
    ({ 1: isStatic, 2: dotted = '', 3: wildcard = '', index }): Reference => {
      const [, type, member] = /^((?:[a-z]\w*\.)+[A-Z][\w$]*)(?:\.([\w$]+))?/.exec(dotted) ?? [];
      const last = dotted.slice(dotted.lastIndexOf('.') + 1);
      if (wildcard && !isStatic) within.push(dotted);
      else if (member) locals.add(last);
      else if (!wildcard) types.set(last, dotted);
      return {
        specifier: type ?? dotted + wildcard,
        name: member,
        line: lineAt(index),
        need: type ? 'required' : 'optional',
      };
    },
  );
  return {
    imports,
    typeNamed(name, line) {
      const imported = types.get(name);
      return {
        specifier: imported ?? name,
        within: imported ? undefined : within,
        line,
        need: 'likely',
        isImplicit: true,
      };
    },
    isLocal: (name) => locals.has(name),
    hasStaticWildcard: /^[ \t]*import\s+static\s.*\*/m.test(code),
  };
}

/** A concrete class declares what its interfaces ask for, so one that cannot be read hides little. */
function supertypesOf(code: string, own: string, scope: Scope): Reference[] {
  const head = new RegExp(
    `(\\babstract\\s[^{;]*?)?\\b(class|interface|enum|record)\\s+${own.replaceAll('$', '\\$')}\\b([^{]*)`,
  ).exec(code);
  let clauses = head?.[3] ?? '';
  while (/<[^<>]*>/.test(clauses)) clauses = clauses.replace(/<[^<>]*>/g, '');
  const listed = (keyword: string, need: Reference['need']) =>
    (new RegExp(`\\b${keyword}\\s+([\\w$.]+(?:\\s*,\\s*[\\w$.]+)*)`).exec(clauses)?.[1]?.split(',') ?? []).map(
      (name) => ({
        ...scope.typeNamed(name.trim(), 0),
        need,
      }),
    );
  return [...listed('extends', 'required'), ...listed('implements', head?.[1] ? 'required' : 'optional')];
}

function usesIn(masked: string, own: string, scope: Scope, lineAt: (offset: number) => number): Reference[] {
  const code = masked.replace(/^[ \t]*(?:import|package)\s.*/gm, (line) => ' '.repeat(line.length));
  const variables = variablesIn(code);
  const declared = new Set(methodsIn(code).map(({ name }) => name));
  const isOwnCall = (name: string) => !declared.has(name) && !KEYWORDS.test(name) && !scope.isLocal(name);
  const typeOf = (word: string) => (word === 'this' ? own : (variables.get(word) ?? word));

  // What a variable holds is only inferred; what a type's own name stands for is certain.
  const memberOf = (type: string, name: string | undefined, isStatic: boolean, line: number): Reference | [] =>
    scope.isLocal(type) || JAVA_LANG.test(type)
      ? []
      : { ...scope.typeNamed(type, line), name, need: isStatic && name ? 'required' : 'likely' };

  return [...code.matchAll(USE)].flatMap(
    ({ 0: whole, 1: qualifier, 2: word = '', 3: name, 4: call, index }): Reference | [] => {
      const line = lineAt(index);
      if (qualifier) return { specifier: qualifier + word, name, line, need: 'likely' };
      const type = name ? typeOf(word) : word;
      if (/^[A-Z].*[a-z]/.test(type)) return memberOf(type, name, type === word && !whole.includes('::'), line);
      const isCall = call && /^[a-z]/.test(word) && code[index - 1] !== '>';
      return isCall && isOwnCall(word) && !scope.hasStaticWildcard ? { ...scope.typeNamed(own, line), name: word } : [];
    },
  );
}

/** A name that has several types in the file has none. */
function variablesIn(code: string): Map<string, string> {
  const types = new Map<string, string>();
  for (const [, type = '', array, name = ''] of code.matchAll(VARIABLE)) {
    if (!NOT_A_TYPE.test(type)) types.set(name, array || (types.get(name) ?? type) !== type ? '' : type);
  }
  for (const name of namesIn(code, /\b(\w+)\s*->|\(([\w, ]*)\)\s*->/g)) types.set(name, '');
  return types;
}

function methodsIn(code: string): { name: string; head: string; start: number }[] {
  return [...code.matchAll(METHOD)].flatMap(({ 0: whole, 1: name = '', index }) => {
    const start = index + whole.length - 1;
    const end = endOfBrackets(code, start);
    const lead = code.slice(Math.max(0, index - 400), index);
    const head = lead.slice(Math.max(...[';', '{', '}'].map((sign) => lead.lastIndexOf(sign))) + 1);
    const isDeclaration = /^\s*(?:[{;]|throws|default)/.test(code.slice(end, end + 200)) && !KEYWORDS.test(name);
    return isDeclaration ? { name, head, start } : [];
  });
}

export function definitionsIn(_path: string, text: string): Definition[] {
  const code = mask(text, PROSE);
  const lineAt = lineFinder(text);
  return methodsIn(code).flatMap(({ name, head, start }) => {
    const parametersEnd = endOfBrackets(code, start);
    const open = parametersEnd + code.slice(parametersEnd, parametersEnd + 400).search(/[{;]/);
    if (code[open] !== '{' || head.includes('@Override') || name === 'main') return [];
    const body = () => {
      const end = endOfBrackets(code, open);
      const own = code.slice(start, end);
      const locals = new Set([name, ...variablesIn(own).keys()]);
      const found = bodyOf({ text: text.slice(start, end), code: own, bodyAt: open - start, locals });
      return /\bstatic\b/.test(head) || !usesState(own, locals) ? found : undefined;
    };
    // The compiler refuses a second method of one signature, and allows any number of others.
    return { name, line: lineAt(start), overloads: true, body };
  });
}

/** Whether a method uses its object's fields or methods, which no other class can lend it. */
function usesState(code: string, locals: ReadonlySet<string>): boolean {
  return namesIn(code, new RegExp(`${NOT_MEMBER}(?<!::)([a-z]\\w*)`, 'g')).some(
    (word) => !locals.has(word) && !KEYWORDS.test(word),
  );
}
