// The vocabulary that mutations are written in.
import { present } from '../present.ts';
import { type Holes, match, type Node, type Span } from './syntax.ts';
import type { Assertion, File, Form, On, Project, Sites, Test } from './types.ts';

export type Replacement = [Span, string];
type Search = string | RegExp;
type Replacer = string | ((found: string, group: string) => string);
/** Templates by the pattern that they replace. */
type Rules = Record<string, string>;
type FileList = 'files' | 'code' | 'sourceFiles' | 'testFiles';

export function form<List extends On>(on: List, edit: Form<List>['edit']): Form<List> {
  return { on, edit };
}

function replace(text: string, search: Search, replacer: Replacer): string {
  // The two calls are different overloads.
  return typeof replacer === 'string' ? text.replace(search, replacer) : text.replace(search, replacer);
}

const fileOf = (site: Sites[On]): File => ('path' in site ? site : site.file);

/** Applies `[span, text]` replacements to a file. */
export function splice(file: Pick<File, 'path' | 'text'>, ...replacements: Replacement[]): Record<string, string> {
  const lastFirst = replacements.toSorted(([a], [b]) => b.start - a.start);
  const apply = (text: string, [{ start, end }, insert]: Replacement) =>
    text.slice(0, start) + insert + text.slice(end);
  return { [file.path]: lastFirst.reduce(apply, file.text) };
}

export function indentOf({ source, start }: Node): string {
  return /^[ \t]*/.exec(source.slice(source.lastIndexOf('\n', start - 1) + 1, start))?.[0] ?? '';
}

/** The whole lines of a node. */
export function linesOf({ source, start, end }: Node): Span {
  return { start: source.lastIndexOf('\n', start - 1) + 1, end: source.indexOf('\n', end) + 1 || source.length };
}

export function standsAlone(node: Node): boolean {
  const { start, end } = linesOf(node);
  return node.source.slice(start, end).trim() === node.text;
}

/** Fills in a template for the place of `node`. A tab is one level of indentation; a hole that starts a line moves as a block. */
export function fill(template: string, holes: Holes, node: Node): string {
  const level = /^(\t| {2,4})\S/m.exec(node.source)?.[1] ?? '    ';
  const placed = template.replaceAll('\t', level).replaceAll('\n', `\n${indentOf(node)}`);
  return placed.replace(/(\n[ \t]*)?\$([A-Z])/g, (_, margin = '', name) => {
    const text = present(holes[name]);
    // Indenting a string that spans lines would change its value.
    const moves = margin && !/`|"""|'''/.test(text);
    return margin + (moves ? text.replaceAll(`\n${indentOf(node)}`, margin) : text);
  });
}

/** Replaces a node by a template in which `$A` is the node itself. */
export function around(file: File, node: Node, template: string, holes: Holes = {}) {
  return standsAlone(node) && splice(file, [node, fill(template, { A: node.text, ...holes }, node)]);
}

export const aroundTest = (template: string) => form('tests', ({ file, node }) => around(file, node, template));
export const aroundAssertion = (template: string) =>
  form('assertions', ({ file, node }) => around(file, node, template));
export const aboveTest = (line: string) => aroundTest(`${line}\n$A`);
export const newTest = (text: string) => aroundTest(`$A\n\n${text}`);

const atStart =
  <List extends 'tests' | 'functions'>(on: List) =>
  (text: string) =>
    form(on, ({ file, body }) => around(file, body.first, `${text}\n$A`));
export const startOfTest = atStart('tests');
export const startOfFunction = atStart('functions');

/** Rewrites the part of a test that comes before its body. */
export function inHead(search: Search, replacement: string) {
  return form('tests', ({ file, node, body }) => {
    const head = { start: node.start, end: body.start };
    return splice(file, [head, file.text.slice(head.start, head.end).replace(search, replacement)]);
  });
}

export function inAssertion(search: Search, replacement: Replacer) {
  return form('assertions', ({ file, node }) => splice(file, [node, replace(node.text, search, replacement)]));
}

export function inFile(path: RegExp, search: Search, replacement: Replacer, on: FileList = 'files') {
  return form(on, (file) => path.test(file.path) && { [file.path]: replace(file.text, search, replacement) });
}

/** Edits the nearest settings above a test. `replacement` gets the path from there to the test's file, and the test. */
export function aboveTestFile(settings: RegExp, search: Search, replacement: (path: string, test: Test) => string) {
  return form('tests', (test, { files }) => {
    const folderOf = ({ path }: File) => path.replace(/[^/]+$/, '');
    const above = files.filter((file) => settings.test(file.path) && test.file.path.startsWith(folderOf(file)));
    const [nearest] = above.sort((a, b) => b.path.length - a.path.length);
    if (!nearest) return undefined;
    const path = test.file.path.slice(folderOf(nearest).length);
    return { [nearest.path]: nearest.text.replace(search, replacement(path, test)) };
  });
}

export const inTestFile = (search: Search, replacement: Replacer) => inFile(/./, search, replacement, 'testFiles');

function rewritten({ file, node }: Assertion, rules: Rules): Replacement | undefined {
  for (const [pattern, template] of Object.entries(rules)) {
    const found = match(file.language, pattern, node);
    if (found) return [found, fill(template, found.holes, node)];
  }
}

/** Rewrites one assertion by the first of the `{ pattern: template }` rules that matches it. */
export function rewrite(rules: Rules) {
  return form('assertions', (assertion) => {
    const replacement = rewritten(assertion, rules);
    return replacement && splice(assertion.file, replacement);
  });
}

/** Rewrites every assertion of a file that a rule matches. */
export function rewriteAll(rules: Rules) {
  return form('testFiles', (file) => {
    const assertions = file.tests.flatMap((test) => test.assertions);
    return splice(
      file,
      ...assertions.map((assertion) => rewritten(assertion, rules)).filter((found) => found !== undefined),
    );
  });
}

/** Replaces the body of a function of several statements whose text matches. */
export function newBody(text: string, shape = /./) {
  return form('functions', ({ file, node, body }) => {
    const span = { start: body.first.start, end: body.last.end };
    return body.children.length > 2 && shape.test(node.text) && splice(file, [span, fill(text, {}, body.first)]);
  });
}

export function when<List extends On>(
  condition: (site: Sites[List], project: Project) => boolean,
  { on, edit }: Form<List>,
) {
  return form(on, (site, project) => condition(site, project) && edit(site, project));
}

/** Only in files whose text matches. */
export const using = <List extends On>(marker: RegExp, inner: Form<List>) =>
  when((site) => marker.test(fileOf(site).text), inner);

/** Only at sites whose own text matches. */
export const at = <List extends 'tests' | 'assertions'>(shape: RegExp, inner: Form<List>) =>
  when(({ node }) => shape.test(node.text), inner);

/** Also adds the import that the edit needs. */
export function importing<List extends On>(name: string, { on, edit }: Form<List>) {
  return form(on, (site, project) => {
    const { path, text, language } = fileOf(site);
    const changes = edit(site, project);
    const edited = changes ? changes[path] : undefined;
    return typeof edited === 'string' && edited !== text && { [path]: language.addImport(edited, name) };
  });
}

export function mentions(text: string, name: string): boolean {
  return text.includes(name) && new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`).test(text);
}
