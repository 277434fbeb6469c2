import type { Effect, Invocation, RunnerSetting, RunnerSetup } from '../core/facts/tooling.ts';
import { CHECK_NAME, checker } from './checkers.ts';
import { failuresIgnored, type Shell } from './exit-status.ts';
import { RUNNERS } from './index.ts';
import { skippedHooksIn } from './no-verify.ts';
import type { Runner } from './runner.ts';
import { byEffect, setting } from './setting.ts';
import { type Segment, segmentsOf } from './shell.ts';

/** What may stand before the program itself. */
const LAUNCHERS =
  /^(?:\w+=\S* |[!{] |(?:npx|bunx|uvx|cross-env|env|sudo|exec|time|timeout \d+\w?|rtk(?: test| err| proxy)?|xvfb-run|if|then|else|do|(?:pnpm|npm|yarn) exec|(?:uv|poetry|pdm|pipenv|hatch) run|(?:\S*python[\d.]*|\S*coverage run) -m|python[\d.]*|(?:ba)?sh|c8|nyc)(?: -\S+)* )+/;
const TASK_RUNNER = /^(?:npm|pnpm|yarn|bun|turbo|nx|lerna|make|just|task|mise|tox|nox|mvnw?|gradlew?) /;

/** Commands that are known to run no tests. */
const CHORES = [
  /^(?:$|\w+=\S*$|(?:echo|printf|true|false|:|exit|set|export|trap|wait|for|while|case|esac|then|else|do|fi|done|\}|\[+|test -\w)(?: |$))/,
  /^(?:cd|ls|cat|tee|tail|head|grep|rm|rimraf|mkdir|cp|mv|chmod|sleep|git|curl|apt-get|brew|pip3?|node -[ep])(?: |$)/,
  /^(?:tsc|eslint|prettier|biome|ruff|mypy|flake8|black|go (?:build|vet|mod|install))(?: |$)/,
  /^\S*(?:mvn|gradle)w?(?: (?:-\S+|clean|compile\w*|assemble|classes))* (?:compile\w*|assemble|classes)(?: -\S+)*$/,
  /^(?:npm|pnpm|yarn|bun|uv|poetry) (?:(?:i|ci|install|add|sync)(?: |$)|(?:run )?(?:lint|build|format|typecheck|compile)\S*$)/,
];

const TEST_FILE = /^(?!-)[^*=]*(?:\.(?:test|spec)\.\w+|_test\.(?:py|go)|\btest_\w+\.py(?:::.*)?)$/;
const FOLDER = /^(?:(?:\.|\w[\w-]*)\/[\w./-]*|tests?|src)$/;
/** After any other option, a word may be its value. */
const TAKES_NO_VALUE = /^(?:[^-].*|--|.*=.*|-[vqxs]+|-race|-cover|--(?:run|ci|coverage|verbose|test))$/;
/** A script whose name says that it is not the full run. */
const PARTIAL = /watch|changed|update|snap|staged|pre-commit|quick|fast|short|smoke|dev\b|debug/i;
const MAX_CALL_DEPTH = 3;

export interface Script extends Shell {
  text: string;
  owner: string;
  line: number;
  /** What its job or target does to all of its commands. */
  inherited?: RunnerSetting[];
}

export interface Command extends Segment {
  /** Without launchers and the program's folder, and with a space after each word. */
  plain: string;
  program: string;
  isChore: boolean;
  /** What keeps it from failing. */
  ignoring: RunnerSetting[];
}

/** The commands of a script, chores aside. A script of nothing but chores is one idle command. */
export function invocationsIn(script: Script): Invocation[] {
  const { owner, text, line, inherited = [] } = script;
  const commands = commandsIn(script);
  const runs = commands.flatMap((command): Invocation | [] => {
    if (command.isChore) return [];
    const runner = RUNNERS.find((each) => each.command?.test(command.plain));
    const { rest, settings } = optionsIn(command.words, runner, command.line);
    const isMeant = ({ effect }: RunnerSetting) => PARTIAL.test(owner) && ['pick', 'root', 'update'].includes(effect);
    return {
      owner,
      command: rest.join(' '),
      runner: runner && command.program,
      line: command.line,
      settings: [...settings.filter((each) => !isMeant(each)), ...command.ignoring],
      callsTests: (read) => callsTests(command, read, 1),
    };
  });
  const doesNothing = commands.every(({ program }) => /^(?:echo|printf|true|:|exit)$/.test(program));
  return runs.length > 0 ? runs : [{ owner, command: text, line, settings: inherited, isIdle: true, doesNothing }];
}

/** The commands of a script that run a linter or a type checker. */
export function checksIn(script: Script): Invocation[] {
  return commandsIn(script).flatMap(({ plain, program, words, line, ignoring }) => {
    const isTask = TASK_RUNNER.test(plain) && CHECK_NAME.test(plain) && !/ (?:i|install|add) /.test(plain);
    // A step that repairs what it can is not there to fail.
    if (!(isTask || checker.command.test(plain)) || /[ :-](?:fix|write|w|watch|version) /.test(plain)) return [];
    const { rest, settings } = optionsIn(words, checker, line);
    return {
      owner: script.owner,
      command: rest.join(' '),
      runner: program,
      line,
      settings: [...settings, ...ignoring],
    };
  });
}

/** What a file's named scripts do. Whatever `test` does is the project's way to run its tests. */
export function scriptsOf(
  scripts: readonly Script[],
): Required<Pick<RunnerSetup, 'scripts' | 'checks' | 'skippedHooks'>> {
  const runs = scripts.flatMap(invocationsIn);
  // Beside a known runner, the other commands only prepare and clean up.
  const hasRunner = runs.some(({ owner, runner }) => owner === 'test' && runner);
  const isTest = ({ owner, isIdle }: Invocation) => owner === 'test' && !hasRunner && !isIdle;
  return {
    scripts: runs.map((run) => (isTest(run) ? { ...run, runner: 'script' } : run)),
    checks: scripts.flatMap(checksIn),
    skippedHooks: scripts.flatMap(skippedHooksIn),
  };
}

/** The settings among a runner's options, such as pytest's `addopts`. */
export function settingsIn(options: string, runner: Runner, line: number): RunnerSetting[] {
  return segmentsOf(options, line).flatMap(({ words }) => optionsIn(words, runner, line).settings);
}

export function commandsIn({ text, line, inherited = [], stopsOnFailure, hasPipefail }: Script): Command[] {
  const segments = segmentsOf(text, line);
  const ignoredBy = failuresIgnored(segments, { stopsOnFailure, hasPipefail });
  return segments.map((segment, index) => {
    const command = segment.text.replace(LAUNCHERS, '');
    const [path = '', ...args] = command.split(' ');
    const program = path.replace(/^.*(?:\/|\$VALUE)|\.(?:sh|cmd|bat|py|js)$/g, '');
    const code = ignoredBy[index];
    return {
      ...segment,
      program,
      plain: `${[program, ...args].join(' ')} `,
      isChore: CHORES.some((chore) => chore.test(command)),
      ignoring: code ? [setting('ignore-failure', code, '', segment.line), ...inherited] : inherited,
    };
  });
}

function callsTests(command: Command, read: (path: string) => string | undefined, depth: number): boolean {
  const text = depth <= MAX_CALL_DEPTH && calledBy(command, read);
  const commands = text ? commandsIn({ text, owner: '', line: 1 }).filter(({ isChore }) => !isChore) : [];
  return commands.some(
    (inner) => RUNNERS.some((runner) => runner.command?.test(inner.plain)) || callsTests(inner, read, depth + 1),
  );
}

/** The text of the shell script, package script or target that a command calls. */
export function calledBy({ plain, words }: Command, read: (path: string) => string | undefined): string | undefined {
  const file = words.find((word) => /^\w[\w/-]*\.sh$|^\.\/\w[\w/-]*(?:\.sh)?$/.test(word));
  if (file) return read(file.replace(/^\.\//, ''));
  const [, tool, name] = /^(npm|pnpm|yarn|bun|make) (?:run )?(\w[\w:-]*) /.exec(plain) ?? [];
  if (!name) return undefined;
  if (tool !== 'make')
    return new RegExp(`"scripts"[\\s\\S]*?"${name}"\\s*:\\s*"(.*?)(?<!\\\\)"`).exec(read('package.json') ?? '')?.[1];
  const [, needs = '', recipe] = new RegExp(`^${name}:(.*)((?:\\n\\t.*)*)`, 'm').exec(read('Makefile') ?? '') ?? [];
  return `${needs.replace(/\S+/g, 'make $&;')}${recipe?.replace(/\t[@+-]*/g, '') ?? ''}`;
}

function optionsIn(words: readonly string[], runner: Runner | undefined, line: number) {
  const others = runner === checker ? [] : RUNNERS.flatMap((each) => byEffect(each.flags));
  const flags = [...others, ...byEffect(runner?.flags), ...byEffect(runner?.ambiguousFlags)];
  const effectOf = (option: string): Effect | undefined => flags.find(([, pattern]) => pattern.test(option))?.[0];
  const rest: string[] = [];
  const settings: RunnerSetting[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? '';
    const takesNext = !word.includes('=') && !effectOf(word) && effectOf(`${word}=${words[index + 1] ?? ''}`);
    const option = takesNext ? `${word}=${words[++index] ?? ''}` : word;
    const effect = effectOf(option);
    const [name = '', value = ''] = option.split(/=(.*)/s);
    if (effect) settings.push(setting(effect, name, value, line, runner));
    else if (runner && runner !== checker && TEST_FILE.test(word))
      settings.push(setting('pick', 'the file', word, line));
    else rest.push(word);
  }
  return { rest, settings: [...settings, ...foldersIn(rest, runner, line)] };
}

function foldersIn(words: readonly string[], runner: Runner | undefined, line: number): RunnerSetting[] {
  const start = words.findIndex((word) => runner?.takesFolders?.test(word));
  const isArgument = (index: number) => start >= 0 && index > start && TAKES_NO_VALUE.test(words[index - 1] ?? '');
  const folders = words.filter((word, index) => isArgument(index) && FOLDER.test(word));
  return folders.map((folder) => ({
    ...setting('root', 'the command', folder.replace(/\/\.\.\.$/, ''), line, runner),
    isArgument: true,
  }));
}
