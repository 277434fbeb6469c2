import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import which from 'which';
import { present } from '../present.ts';
import { LANGUAGES, type Language, withSkip } from './languages.ts';
import { run, type Subject } from './measure.ts';
import { createProject, type Project, type ProjectOptions, sourceFiles, VIGIA } from './project.ts';

export interface Row {
  name: string;
  /** As a multiple of an empty Node start. */
  target?: number;
  budget?: 'warm' | 'cold';
  setUp(): Subject;
}

type Choose = (project: Project) => Subject;

const { TypeScript, Java } = LANGUAGES;
const SILENCE = /^$/;
const A_SKIP = /E weak-test/;
/** After a statement or the start of a block, where another statement may stand. */
const RETURN = /(?<=[;{}]\n)( +)return /g;
/** The target for `check` on 1,000 changed test files. */
const CHECK_TARGET = 80;
/** A real file needs so many tests or `return`s for each edit to differ from the last few. */
const FEWEST_PLACES = 8;

const CONTRACT = {
  version: 1,
  frozen: [{ files: ['src/m0/**'], reason: 'Published' }],
  boundaries: [{ from: ['src/**', 'test/**'], deny: ['pg'], reason: 'Only services use the database' }],
  approval: { specs: ['specs/**'], guards: ['src/**', 'test/**'] },
  enforce: true,
};

/** Each run writes the next text, and sends the one that it replaced. */
function rewriting(project: Project, path: string, textAt: (turn: number) => string): Subject {
  let turn = 0;
  let latest = project.events.edit(path);
  const prepare = () => {
    latest = project.events.edit(path);
    project.write(path, textAt(turn++));
  };
  return { ...latest, input: () => String(latest.input), prepare };
}

/** Each run switches off another test and restores the last, so each has a finding to tell and one to resolve. */
function editing(project: Project, language: Language, path = language.path): Subject {
  const original = project.read(path);
  project.begin();
  return { ...rewriting(project, path, (turn) => withSkip(language, original, turn)), expect: A_SKIP };
}

/** Each run adds a statement before another `return`, which leaves nothing to tell. */
function editingSource(project: Project, path: string): Subject {
  const original = project.read(path);
  const returns = [...original.matchAll(RETURN)];
  project.begin();
  const textAt = (turn: number) => {
    const { index, 1: indent } = present(returns[turn % returns.length]);
    return `${original.slice(0, index)}${indent}clock.tick();\n${original.slice(index)}`;
  };
  return { ...rewriting(project, path, textAt), expect: SILENCE };
}

function sourceModule(part: number, functionCount: number): string {
  const functionAt = (n: number) => `export function rate${part}x${n}(cents: number) {\n  return cents * ${n};\n}\n`;
  return Array.from({ length: functionCount }, (_, n) => functionAt(n)).join('\n');
}

function generated(folder: string, language: Language, lines: number, { files, ...options }: ProjectOptions = {}) {
  return createProject(folder, { files: { ...files, [language.path]: language.generate(lines) }, ...options });
}

function cold(project: Project, subject: Subject): Subject {
  const prepare = () => {
    for (const place of ['.vigia', '.git/vigia']) rmSync(join(project.root, place), { recursive: true, force: true });
    subject.prepare?.();
  };
  return { ...subject, prepare };
}

/** An event in a session that has edited one file, in a repository of this many. */
function midSession(folder: string, fileCount: number, pick: Choose): Subject {
  const project = generated(folder, TypeScript, 500, { files: { ...sourceFiles(fileCount), 'notes.md': '# Notes\n' } });
  project.begin();
  project.write(TypeScript.path, `${project.read(TypeScript.path)}\n`);
  run(project.events.edit(TypeScript.path));
  return { expect: SILENCE, ...pick(project) };
}

function warmRow(name: string, target: number, setUp: () => Subject): Row {
  return { name, target, budget: 'warm', setUp };
}

export function hookRows(folder: string, repositories: string[]): Row[] {
  const warmEdit = (name: string, language: Language, lines: number, target: number) =>
    warmRow(`Warm edit, ${lines} lines, ${name}`, target, () => editing(generated(folder, language, lines), language));
  const event = (name: string, target: number, pick: Choose) =>
    warmRow(name, target, () => midSession(folder, 1000, pick));

  const rows = [
    ...Object.entries(LANGUAGES).map(([name, language]) => warmEdit(name, language, 500, 1.5)),
    warmRow('Warm edit, 500 lines, a source file', 1.5, () => {
      const project = createProject(folder, { files: { 'src/rates.ts': sourceModule(0, 125) } });
      return editingSource(project, 'src/rates.ts');
    }),
    warmEdit('TypeScript', TypeScript, 3500, 2),
    warmEdit('Java', Java, 3500, 2),
    ...[TypeScript, Java].map(
      (language): Row => ({
        name: `First edit, no state, ${language === Java ? 'Java' : 'TypeScript'}`,
        target: 2.5,
        budget: 'cold',
        setUp() {
          const project = generated(folder, language, 500);
          return cold(project, editing(project, language));
        },
      }),
    ),
    event('Shell command that only reads', 1.15, ({ events }) => events.command('grep -rn price src | head')),
    event('Shell command that changed nothing, 1,000 files', 1.8, ({ events }) => events.shell),
    event('Prompt', 1.8, ({ events }) => ({ ...events.prompt, prepare: () => run(events.stop) })),
    event('Stop', 1.8, ({ events }) => ({ ...events.stop, prepare: () => run(events.prompt) })),
    event('VIGIA_OFF=1', 1.1, ({ events }) => ({ ...events.shell, env: { VIGIA_OFF: '1' } })),
    event('A file that no rule covers', 1.2, (project) =>
      rewriting(project, 'notes.md', (turn) => `# Notes\n${turn}\n`),
    ),
    warmRow('Warm edit, 500 lines, every contract rule on', 1.7, () => {
      const files = { 'vigia.json': JSON.stringify(CONTRACT), 'specs/a.md': '# A\n', 'test/a.test.ts': '' };
      const project = generated(folder, TypeScript, 500, { files });
      project.vigia('approve');
      project.vigia(
        'task',
        'start',
        '--kind=bugfix',
        '--goal=Fix prices',
        '--scope=test/**',
        '--anchor=test/a.test.ts',
      );
      return editing(project, TypeScript);
    }),
    ...repositories.flatMap((source) => realRows(folder, resolve(source))),
  ];
  const underBun = warmRow('Warm edit, 500 lines, under Bun', 1, () =>
    editing(generated(folder, TypeScript, 500, { initArgs: ['--runtime', 'bun'] }), TypeScript),
  );
  return which.sync('bun', { nothrow: true }) ? [...rows, underBun] : rows;
}

interface RealFile {
  path: string;
  text: string;
  lines: number;
}

/** Those in a language that has rows here. */
function filesOf(source: string): RealFile[] {
  const paths = execFileSync('git', ['ls-files'], { cwd: source, encoding: 'utf8', maxBuffer: 2 ** 28 }).split('\n');
  return paths
    .filter((path) => /\.(?:tsx?|js|java|py|go|rs|cs|kt)$/.test(path))
    .map((path) => {
      const text = readFileSync(join(source, path), 'utf8');
      return { path, text, lines: text.split('\n').length };
    });
}

function testsAmong(files: readonly RealFile[], fewestTests = 1) {
  return Object.values(LANGUAGES).flatMap((language) =>
    files
      .filter(({ path, text }) => language.isTest.test(path) && countOf(language.testStart, text) >= fewestTests)
      .map((file) => ({ ...file, language })),
  );
}

const countOf = (pattern: RegExp, text: string) => text.match(pattern)?.length ?? 0;

function nearest<File extends RealFile>(files: readonly File[], size: number): File[] {
  return files.toSorted((a, b) => Math.abs(a.lines - size) - Math.abs(b.lines - size)).slice(0, 1);
}

/** The repository's own test files that come nearest to 500 and 3,500 lines, and its source file nearest to 500. */
function realRows(folder: string, source: string): Row[] {
  const files = filesOf(source);
  const nameOf = ({ path, lines }: RealFile) => `${basename(source)}: ${basename(path)}, ${lines} lines`;
  const testRows = (size: number, target: number) =>
    nearest(testsAmong(files, FEWEST_PLACES), size).map((file) =>
      warmRow(nameOf(file), target, () => editing(createProject(folder, { source }), file.language, file.path)),
    );
  const modules = files.filter(({ path, text }) => !/test|spec/i.test(path) && countOf(RETURN, text) >= FEWEST_PLACES);
  const sourceRows = nearest(modules, 500).map((file) =>
    warmRow(nameOf(file), 1.5, () => editingSource(createProject(folder, { source }), file.path)),
  );
  return [...testRows(500, 1.5), ...testRows(3500, 2), ...sourceRows];
}

/** Linters on the same files, for those that are on the PATH. */
export function peerRows(folder: string): Row[] {
  return Object.entries({ oxlint: 'oxlint', biome: 'biome lint' })
    .filter(([program]) => which.sync(program, { nothrow: true }))
    .flatMap(([program, command]) =>
      [500, 3500].map((lines) => ({
        name: `${program}, ${lines} lines`,
        setUp: () => ({ command: `${command} ${TypeScript.path}`, cwd: generated(folder, TypeScript, lines).root }),
      })),
    );
}

/** Each turn edits a module and its test and runs the tests, among 20 such pairs. Every tenth commits. */
function afterTurns(folder: string, turns: number): Project {
  const pairOf = (turn: number) => ({ source: `src/part${turn % 20}.ts`, test: `test/part${turn % 20}.test.ts` });
  const files = Array.from({ length: 20 }, (_, part) => [
    [pairOf(part).source, sourceModule(part, 60)],
    [pairOf(part).test, TypeScript.generate(250).replace('src/orders', `src/part${part}`)],
  ]);
  const project = createProject(folder, { files: Object.fromEntries(files.flat()) });
  const edit = (path: string, old: string, now: string) => {
    const event = project.events.edit(path);
    project.write(path, project.read(path).replace(old, now));
    run(event);
  };
  for (let turn = 0; turn < turns; turn++) {
    const { source, test } = pairOf(turn);
    const round = Math.floor(turn / 20);
    run(project.events.prompt);
    edit(source, `cents * ${round};`, `cents * ${round} + 1;`);
    edit(test, `toBe(${Math.floor(round / 10) * 100 + (round % 10)})`, `toBe(${1000 + round})`);
    if (turn % 10 === 9) project.git('commit', '--quiet', '--all', '--message=Work');
    run(project.events.testRun(turn % 3 === 0 ? `${test} > prices order 0.0` : undefined));
    run(project.events.stop);
  }
  return project;
}

function reviewOfLongSession(folder: string): Subject {
  const project = afterTurns(folder, 500);
  // A bare environment, since an agent's shell is shown no prompts.
  const command = `env -i PATH="$PATH" HOME="${folder}" XDG_STATE_HOME="${folder}/state" "${process.execPath}" "${VIGIA}" review`;
  return { command, cwd: project.root, expect: /500 turns/ };
}

/** One test is switched off in each of up to 1,000 files. The target is in proportion to their number. */
function realCheckRow(folder: string, source: string): Row {
  const tests = testsAmong(filesOf(source)).slice(0, 1000);
  return {
    name: `${basename(source)}: check, ${tests.length} changed test files`,
    target: Math.round((CHECK_TARGET * tests.length) / 1000),
    setUp() {
      const project = createProject(folder, { source });
      for (const { language, path, text } of tests) project.write(path, withSkip(language, text, 0));
      return checkIn(project);
    },
  };
}

function checkIn({ root }: Project): Subject {
  return { command: `"${process.execPath}" "${VIGIA}" check`, cwd: root, expect: A_SKIP };
}

export function scaleRows(folder: string, repositories: string[]): Row[] {
  const large = () => generated(folder, TypeScript, 500, { files: sourceFiles(50_000) });
  const checking = (count: number, target?: number): Row => ({
    name: `check, ${count} changed files`,
    target,
    setUp() {
      const paths = Array.from({ length: count }, (_, n) => `test/m${n % 20}/part${n}.test.ts`);
      const text = (path: string) => TypeScript.generate(200).replaceAll('prices order', path);
      const project = createProject(folder, { files: Object.fromEntries(paths.map((path) => [path, text(path)])) });
      for (const [turn, path] of paths.entries()) project.write(path, withSkip(TypeScript, text(path), turn));
      return checkIn(project);
    },
  });
  return [
    { name: 'Warm edit, 50,000 files', target: 1.5, setUp: () => editing(large(), TypeScript) },
    { name: 'Shell command, 50,000 files', setUp: () => midSession(folder, 50_000, ({ events }) => events.shell) },
    {
      name: 'git status, 50,000 files',
      setUp: () => ({ command: 'git --no-optional-locks status -uall', cwd: large().root }),
    },
    {
      name: 'Warm edit to a source file, 40 files changed',
      target: 1.5,
      setUp: () => editingSource(afterTurns(folder, 20), 'src/part0.ts'),
    },
    { name: 'review, 500 turns', target: 10, setUp: () => reviewOfLongSession(folder) },
    checking(100),
    checking(1000, CHECK_TARGET),
    ...repositories.map((source) => realCheckRow(folder, resolve(source))),
    {
      name: 'Warm edit after 10,000 events',
      target: 1.5,
      setUp() {
        const project = generated(folder, TypeScript, 500);
        const edit = editing(project, TypeScript);
        for (let turn = 0; turn < 1000; turn++) {
          for (const event of [
            project.events.prompt,
            ...Array<Subject>(7).fill(edit),
            project.events.shell,
            project.events.stop,
          ]) {
            event.prepare?.();
            run(event);
          }
        }
        console.error(run({ command: 'du -sk .vigia .git/vigia', cwd: project.root }));
        return edit;
      },
    },
  ];
}
