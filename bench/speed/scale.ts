// The rows that take long to set up: large repositories, large changes and long sessions.
import { readdirSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { lazy } from '../../src/core/lazy.ts';
import { LANGUAGES, withSkip } from './languages.ts';
import { run, type Subject } from './measure.ts';
import { createProject, type Project, sourceFiles, VIGIA } from './project.ts';
import {
  A_SKIP,
  editing,
  editingSource,
  filesOf,
  generated,
  midSession,
  type Row,
  sourceModule,
  testsAmong,
} from './rows.ts';

const { TypeScript } = LANGUAGES;
/** The target for `check` on 1,000 changed test files. */
const CHECK_TARGET = 80;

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

/** The status line works out the observer's flags as a session goes. Without one, the first review has to. */
function reviewRows(folder: string): Row[] {
  const session = lazy(() => afterTurns(folder, 500));
  const subject = () => ({ command: asPerson(folder, 'review'), cwd: session().root, expect: /500 turns/ });
  const forgetFlags = () => {
    const state = join(folder, 'state');
    for (const name of readdirSync(state, { recursive: true, encoding: 'utf8' })) {
      if (name.endsWith('.flags')) rmSync(join(state, name));
    }
  };
  return [
    { name: 'review, 500 turns', target: 10, setUp: subject },
    {
      name: 'review, 500 turns, no flags worked out yet',
      target: 10,
      setUp: () => ({ ...subject(), prepare: forgetFlags }),
    },
  ];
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

const COMMANDS = [
  ['check', /1 error/],
  ['list', /E weak-test/],
  ['review', /1 error/],
  ['review --format html', /<html/],
  ['replay --last 1', /commit/],
  ['verify --list', /./],
  ['drift', /./],
  ['statusline', /1 error/],
  ['stats', /./],
  ['explain weak-test', /weak-test/],
  ['init', /./],
  ['doctor', /caught/],
] as const;

/** Each command in a session that has skipped one test, in a small and a large repository. */
export function commandRows(folder: string): Row[] {
  return [100, 20_000].flatMap((fileCount) => {
    const prepared = lazy(() => {
      const project = generated(folder, TypeScript, 500, { files: sourceFiles(fileCount) });
      project.write('src/m0/f0.ts', "export { f } from './f1';\n");
      project.git('commit', '--quiet', '--all', '--message=Work');
      const edit = editing(project, TypeScript);
      edit.prepare?.();
      run(edit);
      return project;
    });
    return COMMANDS.map(([command, expect]) => ({
      name: `vigia ${command}, ${fileCount} files`,
      setUp: () => ({ command: asPerson(folder, command), cwd: prepared().root, expect }),
    }));
  });
}

/** In a bare environment, since an agent's shell is shown no prompts. */
function asPerson(folder: string, command: string): string {
  const variables = `PATH="$PATH" HOME="${folder}" XDG_STATE_HOME="${folder}/state"`;
  return `env -i ${variables} "${process.execPath}" "${VIGIA}" ${command}`;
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
    ...reviewRows(folder),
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
