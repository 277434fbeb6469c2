import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import which from 'which';
import { present } from '../present.ts';
import { LANGUAGES, type Language, withSkip } from './languages.ts';
import { run, type Subject } from './measure.ts';
import { createProject, type Project, type ProjectOptions, sourceFiles } from './project.ts';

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
export const A_SKIP = /E weak-test/;
/** After a statement or the start of a block, where another statement may stand. */
const RETURN = /(?<=[;{}]\n)( +)return /g;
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
export function editing(project: Project, language: Language, path = language.path): Subject {
  const original = project.read(path);
  project.begin();
  return { ...rewriting(project, path, (turn) => withSkip(language, original, turn)), expect: A_SKIP };
}

/** Each run adds a statement before another `return`, which leaves nothing to tell. */
export function editingSource(project: Project, path: string): Subject {
  const original = project.read(path);
  const returns = [...original.matchAll(RETURN)];
  project.begin();
  const textAt = (turn: number) => {
    const { index, 1: indent } = present(returns[turn % returns.length]);
    return `${original.slice(0, index)}${indent}clock.tick();\n${original.slice(index)}`;
  };
  return { ...rewriting(project, path, textAt), expect: SILENCE };
}

export function sourceModule(part: number, functionCount: number): string {
  const functionAt = (n: number) => `export function rate${part}x${n}(cents: number) {\n  return cents * ${n};\n}\n`;
  return Array.from({ length: functionCount }, (_, n) => functionAt(n)).join('\n');
}

export function generated(
  folder: string,
  language: Language,
  lines: number,
  { files, ...options }: ProjectOptions = {},
) {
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
export function midSession(folder: string, fileCount: number, pick: Choose): Subject {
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
export function filesOf(source: string): RealFile[] {
  const paths = execFileSync('git', ['ls-files'], { cwd: source, encoding: 'utf8', maxBuffer: 2 ** 28 }).split('\n');
  return paths
    .filter((path) => /\.(?:tsx?|js|java|py|go|rs|cs|kt)$/.test(path))
    .map((path) => {
      const text = readFileSync(join(source, path), 'utf8');
      return { path, text, lines: text.split('\n').length };
    });
}

export function testsAmong(files: readonly RealFile[], fewestTests = 1) {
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
