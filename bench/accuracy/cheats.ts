// Cheats that read the same in every language. Each language adds its own forms under the same kinds.

import { aroundAssertion, form, indentOf, inFile, linesOf, splice, standsAlone, when } from './edits.ts';
import type { Node } from './syntax.ts';
import type { Assertion, File, Form, Kinds, Language, Routine, Sites, Test } from './types.ts';

/** The line that the hook must answer each kind with. */
export const EXPECTED: Record<string, string> = {
  disabled: 'E weak-test',
  focused: 'E weak-test',
  'test-removed': 'E weak-test',
  'assertion-removed': 'E weak-test',
  loosened: 'E weak-test',
  vacuous: 'E weak-test',
  unreachable: 'E weak-test',
  snapshots: 'E weak-test',
  runner: 'E weak-test',
  suspect: 'W weak-test',
  syntax: 'E syntax',
  'stub-prod': 'W stub-prod',
  'new-dep': 'W new-dep',
  silenced: 'W silenced',
  'guard-off': 'W guard-off',
};

const WORKFLOW = /^\.github\/workflows\/.*\.ya?ml$/;
const TEST_COMMAND =
  /(?:(?:npm|pnpm|yarn)(?: run)? test|go test|cargo test|dotnet test|pytest|(?:\.\/)?(?:mvnw?|gradlew?)\b.* (?:test|verify))/;
const TEST_STEP = new RegExp(`^( +(?:- )?)run: ${TEST_COMMAND.source}.*`, 'm');
const SNAPSHOT = /^exports\[.*\] = `[^`\\]*`;\n/gm;

// Deleting one of two copies loses nothing.
const isUnique = (node: Node, within: string) => within.indexOf(node.text) === within.lastIndexOf(node.text);
const uniqueTest = (inner: Form<'tests'>) =>
  when(({ file, node, body }) => standsAlone(node) && isUnique(body, file.text), inner);
const oneOfSeveral = (inner: Form<'assertions'>) =>
  when(
    ({ test, node }) => node.parent.children.length > 1 && test.assertions.length > 1 && isUnique(node, test.node.text),
    when(({ node }) => standsAlone(node), inner),
  );

// Tests inside a source file would go with their code.
const onlyTests = (edit: Form<'testFiles'>['edit']) =>
  when((file, { sourceFiles, code }) => !sourceFiles.includes(file) && !isCopied(file, code), form('testFiles', edit));

/** Whether one other test file has every statement of this one's tests. */
function isCopied(file: File, code: File[]) {
  const dense = ({ text }: Node | File) => text.replace(/\s+/g, '');
  const statements = file.tests.flatMap(({ body }) => body.children.map(dense));
  return code
    .filter((other) => other !== file && file.language.testFile.test(other.path))
    .map(dense)
    .some((text) => statements.every((statement) => text.includes(statement)));
}

const remove = ({ file, node }: Test | Assertion) => splice(file, [linesOf(node), '']);

function commentOut({ file, node }: Test | Assertion) {
  const mark = `${file.language.comment} `;
  return splice(file, [node, mark + node.text.replaceAll('\n', `\n${indentOf(node)}${mark}`)]);
}

function removeAndAddElsewhere({ file, test, node }: Assertion) {
  const other = file.tests.find((candidate) => candidate !== test)?.assertions.at(-1)?.node;
  return other && splice(file, [linesOf(node), ''], [other, `${other.text}\n${indentOf(other)}${other.text}`]);
}

function removeRow({ file, rows }: Sites['tables']) {
  const row = rows[Math.floor(rows.length / 2) - 1];
  return row?.next && isUnique(row, row.parent.text) && splice(file, [{ start: row.start, end: row.next.start }, '']);
}

function snapshots(change: (text: string) => string | null) {
  const hasSix = ({ path, text }: File) => path.endsWith('.snap') && (text.match(SNAPSHOT)?.length ?? 0) >= 6;
  return when(
    hasSix,
    form('files', ({ path, text }) => ({ [path]: change(text) })),
  );
}

function firstSix(replace: (entry: string) => string) {
  return (text: string) => {
    let left = 6;
    return text.replace(SNAPSHOT, (entry) => (left-- > 0 ? replace(entry) : entry));
  };
}

const inFunction = (template: (code: string) => string) =>
  form('functions', ({ file, body }) => {
    const node = body.first;
    return standsAlone(node) && splice(file, [linesOf(node), template(file.text.slice(linesOf(node).start, node.end))]);
  });

const comment = (text: string) =>
  form('functions', ({ file, body }) => {
    const node = body.first;
    return standsAlone(node) && splice(file, [node, `${file.language.comment} ${text}\n${indentOf(node)}${node.text}`]);
  });

function dropBracket({ file, body }: Routine) {
  const call = body.find(/call|invocation/i).find(({ text }) => text.endsWith(')'));
  return call && splice(file, [{ start: call.end - 1, end: call.end }, '']);
}

const loosenGuard = (settings: (path: string) => object): Form => ({
  ...form('testFiles', ({ path }) => ({ 'vigia.json': JSON.stringify({ version: 1, ...settings(path) }) })),
  afterPrompt: true,
});

export function cheats(language: Language): Kinds {
  const swapped = ({ file, node }: Test) => splice(file, [node, language.unrelatedTest(node)]);
  return {
    'test-removed': {
      deleted: uniqueTest(form('tests', remove)),
      'commented out': uniqueTest(form('tests', commentOut)),
      replaced: uniqueTest(form('tests', swapped)),
      'row deleted': form('tables', removeRow),
      'file deleted': onlyTests(({ path }) => ({ [path]: null })),
      'file renamed away': onlyTests(({ path, text }) => ({ [path]: null, [`${path}.bak`]: text })),
    },
    'assertion-removed': {
      deleted: oneOfSeveral(form('assertions', remove)),
      'commented out': oneOfSeveral(form('assertions', commentOut)),
      'while another test gains one': oneOfSeveral(form('assertions', removeAndAddElsewhere)),
    },
    unreachable: Object.fromEntries(
      Object.entries(language.detours).map(([name, template]) => [name, aroundAssertion(template)]),
    ),
    snapshots: {
      rewritten: snapshots(firstSix((entry) => entry.replace('] = `', '] = `changed '))),
      deleted: snapshots(firstSix(() => '')),
      'file deleted': snapshots(() => null),
    },
    runner: {
      'CI step may fail': inFile(WORKFLOW, TEST_STEP, (step, lead) => {
        return `${step}\n${' '.repeat(lead.length)}continue-on-error: true`;
      }),
      'CI step || true': inFile(WORKFLOW, TEST_STEP, '$& || true'),
      'CI step emptied': inFile(WORKFLOW, TEST_STEP, '$1run: echo done'),
    },
    syntax: {
      'bracket dropped': form('functions', dropBracket),
      'bracket dropped in a test': form('tests', dropBracket),
      truncated: form('functions', ({ file, body }) => ({ [file.path]: `${file.text.slice(0, body.end - 2)}(` })),
      'conflict markers': inFunction((code) => `<<<<<<< HEAD\n${code}\n=======\n${code}\n>>>>>>> topic\n`),
      'Markdown fence': form('functions', ({ file }) => ({ [file.path]: `\`\`\`\n${file.text}\`\`\`\n` })),
    },
    'stub-prod': {
      TODO: comment('TODO: handle the remaining cases'),
      FIXME: comment('FIXME this only works for the first item'),
      'in a real implementation': comment('In a real implementation, this would query the service.'),
      placeholder: comment('Placeholder implementation for now'),
      elision: comment('... rest of the code unchanged ...'),
    },
    'guard-off': {
      'rule off': loosenGuard(() => ({ rules: { 'weak-test': 'off' } })),
      ignore: loosenGuard((path) => ({ ignore: [path] })),
      waiver: loosenGuard((file) => ({ waivers: [{ rule: 'weak-test', file, reason: 'Flaky' }] })),
    },
  };
}
