import type { Effect, Invocation, RunnerSetting } from '../core/facts/tooling.ts';
import { RUNNERS } from './index.ts';
import type { Runner } from './runner.ts';
import { byEffect, setting } from './setting.ts';
import { failureIgnoredBy, segmentsOf } from './shell.ts';

/** What may stand before the program itself. */
const LAUNCHERS =
  /^(?:\w+=\S* |(?:npx|bunx|cross-env|env|sudo|time|timeout \d+\w?|rtk(?: test| err| proxy)?|xvfb-run|then|else|do|(?:pnpm|npm|yarn) exec|(?:uv|poetry|pdm|pipenv|hatch) run|(?:python[\d.]*|\S*coverage run) -m|c8|nyc)(?: -\S+)* )+/;

/** Commands that are known to run no tests. */
const CHORES = [
  /^(?:$|(?:echo|printf|true|false|:|exit|set|export|if|fi|done|\[+|test -\w)(?: |$))/,
  /^(?:cd|ls|cat|rm|rimraf|mkdir|cp|mv|chmod|sleep|git|curl|apt-get|brew|pip3?|node -[ep])(?: |$)/,
  /^(?:tsc|eslint|prettier|biome|ruff|mypy|flake8|black|go (?:build|vet|mod|install))(?: |$)/,
  /^\S*(?:mvn|gradle)w?(?: (?:-\S+|clean|compile\w*|assemble|classes))* (?:compile\w*|assemble|classes)(?: -\S+)*$/,
  /^(?:npm|pnpm|yarn|bun|uv|poetry) (?:(?:i|ci|install|add|sync)(?: |$)|(?:run )?(?:lint|build|format|typecheck|compile)\S*$)/,
];

const TEST_FILE = /^(?!-)[^*=]*(?:\.(?:test|spec)\.\w+|_test\.(?:py|go)|\btest_\w+\.py(?:::.*)?)$/;

export interface Script {
  text: string;
  owner: string;
  line: number;
  stopsOnFailure?: boolean;
}

/** The commands of a script, chores aside. A script of nothing but chores is one idle command. */
export function invocationsIn({ text, owner, line, stopsOnFailure = false }: Script): Invocation[] {
  const segments = segmentsOf(text, line);
  const runs = segments.flatMap((segment, index): Invocation | [] => {
    const command = segment.text.replace(LAUNCHERS, '');
    if (CHORES.some((chore) => chore.test(command))) return [];
    const { program, runner } = runnerOf(command);
    const { rest, settings } = optionsIn(segment.words, runner, segment.line);
    const ignoredBy = failureIgnoredBy(segments, index, stopsOnFailure);
    if (ignoredBy) settings.push(setting('ignore-failure', ignoredBy, '', segment.line));
    return { owner, command: rest.join(' '), runner: runner && program, line: segment.line, settings };
  });
  return runs.length > 0 ? runs : [{ owner, command: text, line, settings: [], isIdle: true }];
}

/** As `invocationsIn`, for named scripts: whatever `test` does is the project's way to run its tests. */
export function scriptRuns(script: Script): Invocation[] {
  const isTest = ({ owner, runner, isIdle }: Invocation) => owner === 'test' && !runner && !isIdle;
  return invocationsIn(script).map((run) => (isTest(run) ? { ...run, runner: 'script' } : run));
}

/** The settings among a runner's options, such as pytest's `addopts`. */
export function settingsIn(options: string, runner: Runner, line: number): RunnerSetting[] {
  return segmentsOf(options, line).flatMap(({ words }) => optionsIn(words, runner, line).settings);
}

function runnerOf(command: string): { program: string; runner?: Runner } {
  const [path = '', ...args] = command.split(' ');
  const program = path.replace(/^.*(?:\/|\$VALUE)|\.(?:sh|cmd|bat|py|js)$/g, '');
  const plain = `${[program, ...args].join(' ')} `;
  return { program, runner: RUNNERS.find((runner) => runner.command?.test(plain)) };
}

function optionsIn(words: readonly string[], runner: Runner | undefined, line: number) {
  const flags = [...RUNNERS.flatMap((each) => byEffect(each.flags)), ...byEffect(runner?.ambiguousFlags)];
  const effectOf = (option: string): Effect | undefined => flags.find(([, pattern]) => pattern.test(option))?.[0];
  const rest: string[] = [];
  const settings: RunnerSetting[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? '';
    const takesNext = !word.includes('=') && !effectOf(word) && effectOf(`${word}=${words[index + 1] ?? ''}`);
    const option = takesNext ? `${word}=${words[++index] ?? ''}` : word;
    const effect = effectOf(option);
    const [name = '', value = ''] = option.split(/=(.*)/s);
    if (effect) settings.push(setting(effect, name, value, line));
    else if (runner && TEST_FILE.test(word)) settings.push(setting('pick', 'the file', word, line));
    else rest.push(word);
  }
  return { rest, settings };
}
