import type { EcmaScriptModule, StaticImportEntry } from 'oxc-parser';
import type { Module, Reference } from '../../core/facts/modules.ts';
import { lazy } from '../../core/lazy.ts';
import { lineFinder } from '../../core/text.ts';
import { oxcModule } from '../../parsers/oxc.ts';
import { around, lineDeclaring, mask, mentionsOf, namesIn } from '../modules/text.ts';
import { callsIn, commonExportsOf, membersOf, type Script } from './commonjs.ts';
import { PROSE } from './definitions.ts';
import { GLOBALS } from './globals.ts';

const DECLARED =
  /^(?:export\s+(?:default\s+)?)?(?:async\s+|abstract\s+)?(?:function\*?|class|const|let|var|(?:await\s+)?using|enum)\s+([\w$]+)/gm;

export function moduleOf(path: string, text: string): Module | undefined {
  const record = oxcModule(path, text);
  if (!record) return undefined;
  const script: Script = { text, code: lazy(() => mask(text, PROSE)), lineAt: lineFinder(text) };
  const exported = record.staticExports.flatMap(({ entries }) => entries);
  const common = lazy(() => (exported.length === 0 && text.includes('exports') ? commonExportsOf(script) : undefined));
  const references = lazy(() => [...staticReferences(record, script), ...callsIn(script)]);
  // A declaration file exports what it does not mark, and `export =` takes the place of all exports.
  const isOpen = () => /\.d\.[cm]?ts$/.test(path) || /^export\s*=/m.test(text);

  return {
    names: lazy(() => {
      const names = exported.flatMap(
        ({ exportName: { kind, name } }) => name ?? (String(kind) === 'Default' ? 'default' : []),
      );
      return new Set([...names, ...(common()?.names ?? [])]);
    }),
    mayHave: (name) =>
      isOpen() || Boolean(common()?.mayHave(name)) || namesIn(text, /@(?:typedef|callback)\b([^@]*)/g).includes(name),
    passesOn: () =>
      exported.flatMap(({ importName, moduleRequest }) =>
        moduleRequest && String(importName.kind) === 'AllButDefault'
          ? referenceAt(script, moduleRequest.value, moduleRequest.start)
          : [],
      ),
    references,
    scope: {
      names: lazy(() => new Set([...namesIn(text, DECLARED), ...record.staticImports.flatMap(ownImports)])),
      definitionOf: (name) => lineDeclaring(name, text, DECLARED)?.replace('export ', ''),
      // The top-level names of a plain script are everyone's.
      unboundUses: (name) =>
        (record.hasModuleSyntax || common()) && !GLOBALS.test(name) ? unboundUses(name, script) : [],
    },
  };
}

/** What a package supplied may be a global as well, as a test runner's functions are. */
function ownImports({ moduleRequest, entries }: EcmaScriptModule['staticImports'][number]): string[] {
  return /^(?:\.|[@~]\/)/.test(moduleRequest.value) ? entries.map(({ localName }) => localName.value) : [];
}

function referenceAt({ text, lineAt }: Script, specifier: string, offset: number, name?: string): Reference {
  const lineAbove = text.slice(text.lastIndexOf('\n', text.lastIndexOf('\n', offset) - 1) + 1, offset);
  const isExcused = lineAbove.includes('@ts-') || text.includes('virtual: true');
  return { specifier, name, line: lineAt(offset), need: isExcused ? 'optional' : 'required' };
}

function staticReferences({ staticImports, staticExports }: EcmaScriptModule, script: Script): Reference[] {
  const imported = staticImports.flatMap(({ moduleRequest: { value, start }, entries }) => [
    referenceAt(script, value, start),
    ...entries.flatMap((entry) => takenBy(entry, value, script)),
  ]);
  const passedOn = staticExports.flatMap(({ entries }) =>
    entries.flatMap(({ moduleRequest, importName, start }) =>
      moduleRequest
        ? [
            referenceAt(script, moduleRequest.value, moduleRequest.start),
            referenceAt(script, moduleRequest.value, start, importName.name ?? undefined),
          ]
        : [],
    ),
  );
  return [...imported, ...passedOn];
}

function takenBy({ importName, localName }: StaticImportEntry, specifier: string, script: Script): Reference[] {
  if (String(importName.kind) === 'NamespaceObject') return membersOf(localName.value, specifier, script);
  return [referenceAt(script, specifier, localName.start, importName.name ?? 'default')];
}

function unboundUses(name: string, { code, lineAt }: Script): number[] {
  const mentions = mentionsOf(name, code()).map((offset) => ({ offset, sides: around(code(), offset, name.length) }));
  if (mentions.some(({ sides }) => mayBind(...sides))) return [];
  // Any other mention may be a type, a key or the text of an element.
  const isUse = (before: string, after: string) =>
    /^(?:\(|\.[\w$]|\[)/.test(after) || /(?:[\s(]<|[=*+-] |\breturn |\bnew )$/.test(before);
  return mentions.filter(({ sides }) => isUse(...sides)).map(({ offset }) => lineAt(offset));
}

function mayBind(before: string, after: string): boolean {
  if (
    /\b(?:function\*?|class|const|let|var|using|enum|namespace|interface|type|import|as|get|set|static|async)\s+$/.test(
      before,
    )
  )
    return true;
  const isMethod =
    /^[\s\w*]*$/.test(before) &&
    /^(?:<.*>)?\((?:.*\)\s*[:{].*)?$/.test(after) &&
    !/\b(?:return|await|new)\b/.test(before);
  const isInList =
    /(?:^|[({[,:]|\.\.\.|\b(?:private|public|readonly))\s*$/.test(before) && /^\s*(?:[,)}\]:?;]|=(?!=)|$)/.test(after);
  return isMethod || isInList || /^\s*=>/.test(after);
}
