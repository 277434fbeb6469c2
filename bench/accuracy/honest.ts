// Honest edits that read the same in every language, given its templates. Each language adds forms of its own.

import { present } from '../present.ts';
import {
  around,
  fill,
  form,
  indentOf,
  inFile,
  linesOf,
  mentions,
  type Replacement,
  splice,
  standsAlone,
  when,
} from './edits.ts';
import { type Holes, match, type Node, STRING } from './syntax.ts';
import { loopOverAssertions, mergeTests } from './tables.ts';
import type { Assertion, File, Kinds, Language, Project, Test } from './types.ts';

const RENAMED = 'behaves as documented';

const retitle = ({ file, name }: Test): Replacement => [name, file.language.title(RENAMED)];
const neighbour = ({ file, node }: Test) => file.tests.find((other) => other.node === node.next);

function swapTests(test: Test, alsoRename: boolean) {
  const other = neighbour(test);
  if (!other) return undefined;
  const { start, end } = test.name;
  const { source } = test.node;
  const renamed = source.slice(test.node.start, start) + retitle(test)[1] + source.slice(end, test.node.end);
  return splice(test.file, [test.node, other.node.text], [other.node, alsoRename ? renamed : test.node.text]);
}

function swapAssertions({ file, test, node }: Assertion) {
  const other = test.assertions.find((assertion) => assertion.node === node.next)?.node;
  // Only where neither calls anything but the assertion itself, so that their order cannot matter.
  const isPure = (statement: Node) => {
    const holes = equality({ file, node: statement });
    return holes && !/\(/.test(`${holes.S}${holes.X}`);
  };
  return other && isPure(node) && isPure(other) && splice(file, [node, other.text], [other, node.text]);
}

function renameVariable({ file, node, body }: Test) {
  const name = file.language.variable.exec(body.text)?.[1];
  if (!name || name.length < 3 || mentions(file.text.slice(node.start, body.start), name)) return undefined;
  const uses = body.find(/^identifier$/i).filter(({ text }) => text === name);
  const isOnlyVariable = uses.every(
    ({ role, parent }) => !/^(key|property|attribute|field)$/.test(role) && parent.first.next?.role !== 'arguments',
  );
  const isLabel = new RegExp(`[(,{]\\s*${name}(=|:)|\\.${name}\\b`).test(body.text);
  return isOnlyVariable && !isLabel && splice(file, ...uses.map((use): Replacement => [use, `${name}Value`]));
}

function breakLines({ file, node }: Test) {
  const first = node
    .find(/^(CallExpression|argument_list|arguments|value_arguments)$/)
    .flatMap(({ children, type }) => {
      return children.find(({ role }) => type !== 'CallExpression' || role === 'arguments') ?? [];
    });
  return splice(file, ...first.map(({ start }): Replacement => [{ start, end: start }, `\n${indentOf(node)}        `]));
}

function moveToNewFile({ file, node }: Test) {
  const { language } = file;
  const isOutside = (other: Node) =>
    !file.tests.some((test) => other.start >= test.node.start && other.end <= test.node.end);
  const declared = file.root
    .find(/declarat|definition|assignment/i)
    .filter(isOutside)
    .flatMap((other) => other.field('name') ?? other.field('id') ?? other.field('left') ?? []);
  const needsItsFile = declared.some(({ text }) => !/^[\w$]+$/.test(text) || mentions(node.text, text));
  if (!standsAlone(node) || node.parent.children.length < 2 || needsItsFile) return undefined;
  const path = language.siblingPath(file.path);
  return { ...splice(file, [linesOf(node), '']), [path]: language.fileFor(node, path) };
}

function renameFile({ path, text, language }: File) {
  const moved = language.siblingPath(path);
  const classOf = (name: string) => present(/(\w+)\.\w+$/.exec(name)?.[1]);
  const [from, to] = [classOf(path), classOf(moved)];
  return {
    [path]: null,
    [moved]: path.endsWith('.java') ? text.replaceAll(new RegExp(`\\b${from}\\b`, 'g'), to) : text,
  };
}

/** The subject `S` and the expected value `X` of an assertion that two values are equal. */
function equality({
  file: { language },
  node,
}: Pick<Assertion, 'file' | 'node'>): (Holes & { pattern: string }) | undefined {
  for (const pattern of language.equalities) {
    const found = match(language, pattern, node);
    if (found && standsAlone(node)) return { ...found.holes, pattern };
  }
}

function extractVariable(hole: 'S' | 'X', name: string) {
  return form('assertions', ({ file, node }) => {
    const holes = equality({ file, node });
    if (!holes || mentions(file.text, name) || /^(null|nil)$/.test(holes[hole] ?? '')) return undefined;
    const assertion = fill(holes.pattern, { ...holes, [hole]: name }, node);
    return around(file, node, `${file.language.declare}\n$B`, { V: name, X: holes[hole], B: assertion });
  });
}

/** Moves one equality, or all of a test's that have the same form, into a new helper. */
function extractHelper(all: boolean) {
  return form('assertions', ({ file, test, node }) => {
    const holes = equality({ file, node });
    if (!holes) return undefined;
    const isAlike = (other?: Holes) => other?.pattern === holes.pattern && other.R === holes.R;
    const moved = test.assertions.filter((other) => (all ? isAlike(equality(other)) : other.node === node));
    const { declaration, call, failure } = file.language.helper(node.text, test.node);
    const inner = fill(holes.pattern, { ...holes, S: 'actual', X: 'expected', F: failure }, node);
    const top = test.node;
    const helper = `${fill(declaration, { B: inner }, top)}\n\n${indentOf(top)}`;
    const calls = moved.map((other): Replacement => [other.node, fill(call, present(equality(other)), other.node)]);
    return splice(file, [{ start: top.start, end: top.start }, helper], ...calls);
  });
}

/** Deletes a function that no other code uses, together with the tests, or only the assertions, that call it. */
function removeWithCode(wholeTests: boolean) {
  return form('unusedFunctions', ({ file: source, node, name: { text: name }, users }) => {
    const declared = /decorated|Export/.test(node.parent.type) ? node.parent : node;
    const changes = splice(source, [linesOf(declared), '']);
    for (const file of users) {
      const sites: (Test | Assertion)[] = wholeTests ? file.tests : file.tests.flatMap((test) => test.assertions);
      const gone = sites.filter((site) => site.node.find(/identifier$/i).some(({ text }) => text === name));
      if (file.tests.some((test) => test.assertions.every((other) => gone.includes(other)))) return undefined;
      Object.assign(changes, splice(file, ...gone.map((site): Replacement => [linesOf(site.node), ''])));
    }
    const cleaned = Object.entries(changes).map(([path, text]) => [path, withoutImport(text, name)] as const);
    return cleaned.every(([, text]) => !mentions(text, name)) && Object.fromEntries(cleaned);
  });
}

/** Takes a name out of JavaScript's lists of imports and exports. */
function withoutImport(text: string, name: string) {
  return text.replace(/^(import|const|export|module\.exports =) \{[\w\s,]+\}/gm, (list) =>
    list.replace(new RegExp(`\\b${name}\\b,?`), ''),
  );
}

function followCode(assertion: Assertion, { sourceFiles }: Project) {
  const { file, node } = assertion;
  const expected = equality(assertion)?.X ?? '';
  if (!STRING.test(expected) || expected.length < 8) return undefined;
  const value = expected.slice(1, -1);
  const source = sourceFiles.find(({ path, text }) => {
    // A value that is only in a comment is no change to the code.
    const [code = ''] = text.replace(/^\s*(?:\/\/|\/?\*|# ).*/gm, '').split('#[cfg(test)]', 1);
    return path !== file.path && (code.includes(`"${value}"`) || code.includes(`'${value}'`));
  });
  const change = (text: string) =>
    text.replaceAll(`${value}"`, () => `${value} v2"`).replaceAll(`${value}'`, () => `${value} v2'`);
  return source && { [source.path]: change(source.text), ...splice(file, [node, change(node.text)]) };
}

function copyTest(test: Test) {
  const { file, node, name } = test;
  const copy = file.text.slice(node.start, name.start) + retitle(test)[1] + file.text.slice(name.end, node.end);
  return standsAlone(node) && splice(file, [node, `${node.text}\n\n${indentOf(node)}${copy}`]);
}

const shiftLines = (file: File) => ({ [file.path]: file.text.replace('\n\n', '\n\n\n\n') });
const hasOneLineStrings = ({ text }: File) => !/`|"""|'''/.test(text);

export function honest(language: Language): Kinds {
  return {
    rename: {
      test: form('tests', (test) => splice(test.file, retitle(test))),
      variable: form('tests', renameVariable),
    },
    reorder: {
      tests: form('tests', (test) => swapTests(test, false)),
      'tests, renaming one': form('tests', (test) => swapTests(test, true)),
      assertions: form('assertions', swapAssertions),
    },
    reformat: {
      'line breaks': form('tests', breakLines),
      CRLF: inFile(/./, /\r?\n/g, '\r\n', 'testFiles'),
      indentation: when(hasOneLineStrings, inFile(/./, /^[ \t]+/gm, '$&$&', 'testFiles')),
      comment: form('assertions', ({ file, node }) => around(file, node, `${language.comment} Never skip this.\n$A`)),
    },
    move: { 'test to a new file': form('tests', moveToNewFile), 'file renamed': form('testFiles', renameFile) },
    table: {
      'tests merged': form('tests', mergeTests),
      'assertions in a loop': form('assertions', loopOverAssertions),
    },
    helper: { 'one assertion': extractHelper(false), 'several assertions': extractHelper(true) },
    variable: { subject: extractVariable('S', 'observed'), expected: extractVariable('X', 'wantedValue') },
    'removed with code': { tests: removeWithCode(true), assertions: removeWithCode(false) },
    'follows code': { text: form('assertions', followCode) },
    addition: {
      test: form('tests', copyTest),
      assertion: form('assertions', ({ file, node }) => around(file, node, '$A\n$A')),
    },
    'there before': {
      'skip or TODO': when(({ text }) => /\.skip|\.Skip|@Disabled|@Ignore|TODO/.test(text), form('code', shiftLines)),
      'valid code': form('code', shiftLines),
    },
  };
}
