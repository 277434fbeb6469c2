import { lazy } from '../../core/lazy.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import type { Frame } from './frame.ts';
import { fileScope, Scope, type TestFile, type Value } from './scope.ts';
import type { TestLanguage } from './test-language.ts';

/** Returns a function that finds the definitions of some names in the test code around a file, methods included. */
export function follower(names: ReadonlySet<string>, file: TestFile, language: TestLanguage) {
  const homes = lazy(() => [file.source, ...language.neighbours(file)]);
  const scopes = new Map<Source, Scope>();
  const found = new Map<string, Value | undefined>();
  const definitionIn = (source: Source, name: string) => {
    const match = language.definitionOf(name.replaceAll('$', '\\$')).exec(source.folded);
    if (!match) return undefined;
    const scope = scopes.get(source) ?? topScope(source === file.source ? file : fileScope(source, language).file);
    scopes.set(source, scope);
    return definitionAt(scope.file.source.tree().root.at(match.index + match[0].lastIndexOf(name)), scope);
  };
  return (name: string): Value | undefined => {
    if (!names.has(name) || found.has(name)) return found.get(name);
    for (const source of homes()) found.set(name, found.get(name) ?? definitionIn(source, name));
    return found.get(name);
  };
}

function topScope(file: TestFile): Scope {
  const { root } = file.source.tree();
  const scope = new Scope(file);
  scope.hoist(root, root.children);
  return scope;
}

/** What a name that is being defined stands for, with the other members of its class in sight. */
function definitionAt({ parent, text }: SyntaxNode, top: Scope): Value | undefined {
  const holder = parent?.type.includes('declarator') ? parent.parent?.parent : parent?.parent;
  const scope = top.inner();
  if (holder?.parent?.type.includes('class')) scope.hoist(holder, holder.children);
  return parent?.type.includes('class') ? scope.value(parent) : scope.lookUpMember(text).at(-1)?.resolved;
}

/** Reads code of another file, and places all that it finds at the node that led there. */
export function readForeign({ line }: SyntaxNode, { test, owner, reading, guards }: Frame, read: () => void): void {
  const [assertions, modifiers, rows, tests] = [test.assertions, owner.modifiers, test.rows ?? [], reading.tests].map(
    ({ length }) => length,
  );
  read();
  const members = reading.tests.slice(tests);
  const asserted = [...test.assertions.slice(assertions), ...members.flatMap((member) => member.assertions)];
  const placed = [
    ...asserted.flatMap((each) =>
      [each, ...each.guards.filter((guard) => !guards.includes(guard)), each.innerCall ?? []].flat(),
    ),
    ...owner.modifiers.slice(modifiers),
    ...(test.rows ?? []).slice(rows),
    ...members.flatMap((member) => [member, ...member.modifiers, ...(member.rows ?? [])]),
  ];
  for (const each of placed) each.line = line;
  for (const member of members) member.lastLine = line;
}
