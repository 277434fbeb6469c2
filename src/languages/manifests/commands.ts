import type { Invocation, RunnerSetting } from '../../core/facts/tooling.ts';
import { pardonOf, segmentsOf } from './formats/shell.ts';

/** What may stand before the program itself. */
const LAUNCHERS =
  /^(?:\w+=\S* |(?:npx|bunx|cross-env|env|sudo|time|xvfb-run|then|else|do|(?:pnpm|npm|yarn) exec|(?:uv|poetry|pdm|pipenv|hatch) run|(?:python[\d.]*|\S*coverage run) -m|c8|nyc)(?: -\S+)* )+/;

/** Programs that run tests, and the arguments with which they do. */
const RUNNERS: readonly [program: RegExp, args: RegExp][] = [
  [/^(?:vitest|jest|_?mocha|ava|tap|borp|jasmine|karma|tsd|py\.?test|unittest|tox|nox|gotestsum|ginkgo)$/, /^/],
  [/^(?:go|cargo|deno|bun|ng|react-scripts|playwright|manage)$/, /^test\b/],
  [/^cypress$/, /^run\b/],
  [/^(?:node|tsx)$/, /(?:^| )--test(?: |$)/],
  [/^mvnw?$/, /(?:^| )(?:test|verify|install|package)(?: |$)|^(?:-\S+ ?)*$/],
  [/^gradlew?$/, /(?:\b(?:test|check|build)|Test)(?: |$)/],
  [
    /^(?:npm|pnpm|yarn|bun|turbo|nx|lerna|make|just|task|mise)$/,
    /(?:^| )(?:test[\w:-]*|[\w-]+[:-]tests?|t|coverage|vitest|jest|mocha)(?: |$)/,
  ],
  [/^(?:run[-_]?)?tests?$/, /^$/],
];

/** Commands that are known to run no tests. */
const CHORES = [
  /^(?:$|(?:echo|printf|true|false|:|exit|set|export|if|fi|done|\[+|test -\w)(?: |$))/,
  /^(?:cd|ls|cat|rm|rimraf|mkdir|cp|mv|chmod|sleep|git|curl|apt-get|brew|pip3?|node -[ep])(?: |$)/,
  /^(?:tsc|eslint|prettier|biome|ruff|mypy|flake8|black|go (?:build|vet|mod|install))(?: |$)/,
  /^\S*(?:mvn|gradle)w?(?: (?:-\S+|clean|compile\w*|assemble|classes))* (?:compile\w*|assemble|classes)(?: -\S+)*$/,
  /^(?:npm|pnpm|yarn|bun|uv|poetry) (?:(?:i|ci|install|add|sync)(?: |$)|(?:run )?(?:lint|build|format|typecheck|compile)\S*$)/,
];

/** An option that takes a value is matched as `name=value`. The first match wins. */
const OPTIONS: readonly [runner: RegExp, option: RegExp, effect: RunnerSetting['effect']][] = [
  [/mvn/, /^-D(?:skipTests|skipITs|maven\.test\.(?:skip|failure\.ignore))(?:=true)?$|^(?:-fn|--fail-never)$/, 'off'],
  [/./, /^--(?:collect-only|listTests|dangerouslyIgnoreUnhandledErrors)$/, 'off'],
  [/gradle/, /^(?:-x|--exclude-task)=(?:\S*:)?(?:test|check)$/, 'off'],
  [/./, /^--(?:exclude|ignore|ignore-glob|testPathIgnorePatterns|deselect)=/, 'exclude'],
  [
    /./,
    /^(?:-skip|--grep-invert|--test-skip-pattern)=|^-[km]=.*\bnot |^-Dtest=.*!|^(?:-t|--testNamePattern)=.*\(\?!/,
    'skip',
  ],
  [
    /^(?:jest|vitest|mocha|playwright|node|py\.?test)$/,
    /^(?:-[tkg]|--(?:testNamePattern|test-name-pattern|grep))=/,
    'pick',
  ],
  [/./, /^(?:-run|-Dtest|--tests)=/, 'pick'],
  [/./, /^--(?:(?:cov-)?fail-under|lines|branches|functions|statements|coverage\.thresholds\.\w+)=/, 'floor'],
  [/./, /^--(?:retry|retries|reruns)=/, 'retries'],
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
    const runner = runnerOf(command);
    const { rest, settings } = optionsIn(segment.words, runner ?? 'script', segment.line);
    const pardon = pardonOf(segments, index, stopsOnFailure);
    if (pardon) settings.push({ effect: 'pardon', name: pardon, value: '', line: segment.line });
    return { owner, command: rest.join(' '), runner, line: segment.line, settings };
  });
  return runs.length > 0 ? runs : [{ owner, command: text, line, settings: [], isIdle: true }];
}

/** As `invocationsIn`, for named scripts: whatever `test` does is the project's way to run its tests. */
export function scriptRuns(script: Script): Invocation[] {
  const isTest = ({ owner, runner, isIdle }: Invocation) => owner === 'test' && !runner && !isIdle;
  return invocationsIn(script).map((run) => (isTest(run) ? { ...run, runner: 'script' } : run));
}

/** The settings among a runner's options, such as pytest's `addopts`. */
export function settingsIn(options: string, runner: string, line: number): RunnerSetting[] {
  return segmentsOf(options, line).flatMap(({ words }) => optionsIn(words, runner, line).settings);
}

function runnerOf(command: string): string | undefined {
  const [path = '', ...args] = command.split(' ');
  const program = path.replace(/^.*(?:\/|\$VALUE)|\.(?:sh|cmd|bat|py|js)$/g, '');
  return RUNNERS.some(([name, needs]) => name.test(program) && needs.test(args.join(' '))) ? program : undefined;
}

function optionsIn(words: readonly string[], runner: string, line: number) {
  const effectOf = (option: string) => OPTIONS.find(([of, pattern]) => of.test(runner) && pattern.test(option))?.[2];
  const rest: string[] = [];
  const settings: RunnerSetting[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] ?? '';
    const takesNext = !word.includes('=') && !effectOf(word) && effectOf(`${word}=${words[index + 1] ?? ''}`);
    const option = takesNext ? `${word}=${words[++index] ?? ''}` : word;
    const effect = effectOf(option);
    const [name = '', value = ''] = option.split(/=(.*)/s);
    if (effect) settings.push({ effect, name, value, line });
    else if (runner !== 'script' && TEST_FILE.test(word))
      settings.push({ effect: 'pick', name: 'the file', value: word, line });
    else rest.push(word);
  }
  return { rest, settings };
}
