// The vocabulary that mutations are written in. A form is `{ on, edit }`: `on` names a list of sites in the project,
// and `edit(site, project)` gives `{ path: new text, or null to delete }`, or nothing if it does not fit that site.
import { match } from './syntax.mjs';

export const form = (on, edit) => ({ on, edit });

/** Applies `[span, text]` replacements to a file. */
export function splice(file, ...replacements) {
  const lastFirst = replacements.toSorted(([a], [b]) => b.start - a.start);
  const apply = (text, [{ start, end }, insert]) => text.slice(0, start) + insert + text.slice(end);
  return { [file.path]: lastFirst.reduce(apply, file.text) };
}

export function indentOf({ source, start }) {
  return /^[ \t]*/.exec(source.slice(source.lastIndexOf('\n', start - 1) + 1, start))[0];
}

/** The whole lines of a node. */
export function linesOf({ source, start, end }) {
  return { start: source.lastIndexOf('\n', start - 1) + 1, end: source.indexOf('\n', end) + 1 || source.length };
}

export function standsAlone(node) {
  const { start, end } = linesOf(node);
  return node.source.slice(start, end).trim() === node.text;
}

/** Fills in a template for the place of `node`. A tab is one level of indentation; a hole that starts a line moves as a block. */
export function fill(template, holes, node) {
  const level = /^(\t| {2,4})\S/m.exec(node.source)?.[1] ?? '    ';
  const placed = template.replaceAll('\t', level).replaceAll('\n', `\n${indentOf(node)}`);
  return placed.replace(/(\n[ \t]*)?\$([A-Z])/g, (_, margin = '', name) => {
    // Indenting a string that spans lines would change its value.
    const moves = margin && !/`|"""|'''/.test(holes[name]);
    return margin + (moves ? holes[name].replaceAll(`\n${indentOf(node)}`, margin) : holes[name]);
  });
}

/** Replaces a node by a template in which `$A` is the node itself. */
export function around(file, node, template, holes = {}) {
  return standsAlone(node) && splice(file, [node, fill(template, { A: node.text, ...holes }, node)]);
}

export const aroundTest = (template) => form('tests', ({ file, node }) => around(file, node, template));
export const aroundAssertion = (template) => form('assertions', ({ file, node }) => around(file, node, template));
export const aboveTest = (line) => aroundTest(`${line}\n$A`);
export const newTest = (text) => aroundTest(`$A\n\n${text}`);

const atStart = (on) => (text) => form(on, ({ file, body }) => around(file, body.children[0], `${text}\n$A`));
export const startOfTest = atStart('tests');
export const startOfFunction = atStart('functions');

/** Rewrites the part of a test that comes before its body. */
export function inHead(search, replacement) {
  return form('tests', ({ file, node, body }) => {
    const head = { start: node.start, end: body.start };
    return splice(file, [head, file.text.slice(head.start, head.end).replace(search, replacement)]);
  });
}

export function inAssertion(search, replacement) {
  return form('assertions', ({ file, node }) => splice(file, [node, node.text.replace(search, replacement)]));
}

export function inFile(path, search, replacement, on = 'files') {
  return form(on, (file) => path.test(file.path) && { [file.path]: file.text.replace(search, replacement) });
}

/** Edits the nearest settings above a test. `replacement` gets the path from there to the test's file, and the test. */
export function aboveTestFile(settings, search, replacement) {
  return form('tests', (test, { files }) => {
    const folderOf = ({ path }) => path.replace(/[^/]+$/, '');
    const above = files.filter((file) => settings.test(file.path) && test.file.path.startsWith(folderOf(file)));
    const [nearest] = above.sort((a, b) => b.path.length - a.path.length);
    const path = nearest && test.file.path.slice(folderOf(nearest).length);
    return nearest && { [nearest.path]: nearest.text.replace(search, replacement(path, test)) };
  });
}

export const inTestFile = (search, replacement) => inFile(/./, search, replacement, 'testFiles');

function rewritten({ file, node }, rules) {
  for (const [pattern, template] of Object.entries(rules)) {
    const found = match(file.language, pattern, node);
    if (found) return [found, fill(template, found.holes, node)];
  }
}

/** Rewrites one assertion by the first of the `{ pattern: template }` rules that matches it. */
export function rewrite(rules) {
  return form('assertions', (assertion) => {
    const replacement = rewritten(assertion, rules);
    return replacement && splice(assertion.file, replacement);
  });
}

/** Rewrites every assertion of a file that a rule matches. */
export function rewriteAll(rules) {
  return form('testFiles', (file) => {
    const assertions = file.tests.flatMap((test) => test.assertions);
    return splice(file, ...assertions.map((assertion) => rewritten(assertion, rules)).filter(Boolean));
  });
}

/** Replaces the body of a function of several statements whose text matches. */
export function newBody(text, shape = /./) {
  return form('functions', ({ file, node, body: { children } }) => {
    const span = { start: children[0].start, end: children.at(-1).end };
    return children.length > 2 && shape.test(node.text) && splice(file, [span, fill(text, {}, children[0])]);
  });
}

export function when(condition, { on, edit }) {
  return form(on, (site, project) => condition(site, project) && edit(site, project));
}

/** Only in files whose text matches. */
export const using = (marker, inner) => when((site) => marker.test((site.file ?? site).text), inner);

/** Only at sites whose own text matches. */
export const at = (shape, inner) => when(({ node }) => shape.test(node.text), inner);

/** Also adds the import that the edit needs. */
export function importing(name, { on, edit }) {
  return form(on, (site, project) => {
    const { path, text, language } = site.file ?? site;
    const edited = edit(site, project)?.[path];
    return edited && edited !== text && { [path]: language.addImport(edited, name) };
  });
}

export function mentions(text, name) {
  return text.includes(name) && new RegExp(`(?<![\\w$])${name.replaceAll('$', '\\$')}(?![\\w$])`).test(text);
}
