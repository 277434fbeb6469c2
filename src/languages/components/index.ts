import type { SyntaxFault } from '../../core/facts/code.ts';
import type { Definition, Module } from '../../core/facts/modules.ts';
import { markerFaults } from '../code/markers.ts';
import type { Extractors, Language, Source } from '../language.ts';
import type { ModuleSystem } from '../modules/system.ts';
import { isComponent } from './endings.ts';
import { codeIn, hasOutsideScript, scriptsIn } from './scripts.ts';

/** Makes a language of scripts read those of components too. */
export function withComponents({ facts, modules, ...rest }: Language & { modules: ModuleSystem }): Language {
  return {
    ...rest,
    codeIn: (text, path) => (isComponent(path) ? codeIn(text, path) : text),
    modules: {
      ...modules,
      moduleOf: (path, text, whole) =>
        isComponent(path) ? moduleOf(path, text, modules) : modules.moduleOf(path, text, whole),
      definitionsIn: (path, text) =>
        isComponent(path) ? definitionsIn(path, text, modules) : modules.definitionsIn(path, text),
    },
    facts: {
      ...facts,
      syntaxFaults: (source) => (isComponent(source.path) ? faultsOf(source, facts) : facts.syntaxFaults?.(source)),
      // A change to the markup is a change to the code, so the whole text has to stand for it.
      bareCode: (source) => (isComponent(source.path) ? undefined : facts.bareCode?.(source)),
    },
  };
}

/** Astro's frontmatter may `return` from its top level. */
function asModule(path: string, code: string): string {
  if (!path.endsWith('.astro')) return code;
  return code.replace(/\breturn\b(?=[ \t]*[^\s;}/])/g, 'throw ').replace(/(?<!\.)\breturn\b/g, 'void 0');
}

function faultsOf(source: Source, { syntaxFaults }: Extractors): SyntaxFault[] {
  const markers = markerFaults(source);
  if (markers.length > 0) return markers;
  const scripts = scriptsIn(asModule(source.path, source.text));
  const faults = scripts.flatMap(({ ending, text }) => {
    // What the tree adds to the parser's verdict would be about all scripts at once.
    const alone = scripts.length === 1 ? source : { ...source, folded: '', tree: () => withoutTopLevel(source) };
    return syntaxFaults?.({ ...alone, path: source.path + ending, text }) ?? [];
  });
  // It may be defined by the markup, as a snippet is, or by another script.
  return faults.filter(({ message }) => !/^Export .* is not defined/.test(message));
}

function withoutTopLevel(source: Source) {
  const tree = source.tree();
  return { ...tree, root: tree.root.at(source.folded.indexOf(';/*script')) };
}

function moduleOf(path: string, code: string, system: ModuleSystem): Module | undefined {
  const ending = scriptsIn(code).find((script) => script.ending !== '.js')?.ending ?? '.js';
  const text = asModule(path, code);
  const module = system.moduleOf(path + ending, text, text);
  if (!module) return undefined;
  const { scope } = module;
  // Vue's tools import a project's functions unasked, so a name that loses its import or moves away may still be there.
  const mayBeSupplied = (name: string) =>
    path.endsWith('.vue') && (/^use[A-Z]/.test(name) || scope?.definitionOf(name) === undefined);
  return {
    ...module,
    names: () => new Set([...module.names(), 'default']),
    mayHave: (name) => module.mayHave(name) || hasOutsideScript(code),
    scope: scope && { ...scope, names: () => new Set([...scope.names()].filter((name) => !mayBeSupplied(name))) },
  };
}

/** A name that an earlier script has is no second definition of it. */
function definitionsIn(path: string, code: string, system: ModuleSystem): Definition[] {
  const all: Definition[] = [];
  for (const { ending, text } of scriptsIn(code)) {
    const known = new Set(all.map(({ name }) => name));
    all.push(...system.definitionsIn(path + ending, text).filter(({ name }) => !known.has(name)));
  }
  return all;
}
