import { parse } from 'shell-quote';
import type { Invocation, RunnerSetting } from '../../core/facts/code.ts';

/** What may stand before the program itself. */
const LAUNCHER =
  /^(?:\w+=\S* |(?:npx|bunx|cross-env|env|sudo|time|xvfb-run|then|else|do|(?:pnpm|npm|yarn) exec|(?:uv|poetry|pdm|pipenv|hatch) run|(?:python[\d.]*|\S*coverage run) -m|c8|nyc)(?: -\S+)* )+/;
const TEST_RUN =
  /^(?:(?:yarn|pnpm) )?(?:\S*\/|\$\{\w+\})?(?<runner>vitest|jest|_?mocha|ava|tap|borp|jasmine|karma|tsd|py\.?test|unittest|tox|nox|gotestsum|ginkgo|playwright(?= test)|cypress(?= run)|(?:go|cargo|deno|ng|react-scripts|bun|manage\.py)(?= test\b)|(?:node|tsx)(?= .*--test(?: |$))|mvn(?=w?(?:\.cmd)?(?: .*\b(?:test|verify|install|package)\b|(?: -\S+)*$))|gradle(?=w?(?:\.bat)? .*(?:\b(?:test|check|build)|Test)\b)|(?:npm|pnpm|yarn|bun|turbo|nx|lerna|make|just|task)(?= (?:.* )?(?:test[\w:-]*|[\w-]+:test|t|coverage)(?: |$))|(?:run[-_]?)?tests?(?=\.\w+(?: |$)|$))(?:w|\.\w+)?(?: |$)/;
/** Commands that are known to run no tests. */
const CHORE =
  /^(?:$|(?:echo|printf|true|false|:|exit|set|cd|ls|cat|rm|rimraf|mkdir|cp|mv|chmod|export|sleep|git|curl|apt-get|brew|pip3?|if|fi|done|\[+|test|tsc|eslint|prettier|biome|ruff|mypy|flake8|black|go (?:build|vet|mod|install))(?: |$)|(?:npm|pnpm|yarn|bun|uv|poetry) (?:i|ci|install|add|sync)\b|\S+ (?:run )?(?:lint|build|format|typecheck|compile)\S*$)/;
const SUCCEEDS = /^(?:true|:|exit 0|echo\b.*)$/;

/** Options by runner; a name that ends in `=` takes a value. */
const OPTIONS: readonly [runner: RegExp, option: RegExp, effect: RunnerSetting['effect']][] = [
  [/mvn/, /^-D(?:skipTests|skipITs|maven\.test\.(?:skip|failure\.ignore))(?:=true)?$|^(?:-fn|--fail-never)$/, 'off'],
  [/./, /^--(?:collect-only|listTests|dangerouslyIgnoreUnhandledErrors)$/, 'off'],
  [/gradle/, /^(?:-x|--exclude-task)=\S*(?:test|check)$/i, 'off'],
  [
    /./,
    /^--?(?:exclude|ignore|ignore-glob|testPathIgnorePatterns|deselect|grep-invert|test-skip-pattern|skip)=/,
    'exclude',
  ],
  [/py/, /^-[km]=.*\bnot /, 'exclude'],
  [/mvn/, /^-Dtest=.*!/, 'exclude'],
  [/^(?!go|mvn|gradle)/, /^(?:-[tkg]|--(?:testNamePattern|test-name-pattern|grep|spec))=/, 'include'],
  [/./, /^(?:-run|-Dtest|--tests)=/, 'include'],
  [/./, /^--(?:(?:cov-)?fail-under|lines|branches|functions|statements|coverage\.thresholds\.\w+)=/, 'floor'],
  [/./, /^--(?:retry|retries|reruns)=/, 'retries'],
];
const TEST_FILE = /^[^-*]?[^*=]*(?:\.(?:test|spec)\.\w+|_test\.(?:py|go)|(?:^|\/)test_\w+\.py(?:::.*)?)$/;

interface Segment {
  words: string[];
  /** The operator that follows it. */
  op: string;
  line: number;
}

/** The commands of a script, chores aside. Where a failure does not stop the script, only its last command counts. */
export function invocationsIn(script: string, owner: string, line: number, stopsOnFailure: boolean): Invocation[] {
  const segments = segmentsOf(script, line);
  return segments.flatMap((segment, index): Invocation | [] => {
    const text = segment.words.join(' ');
    const program = text.replace(LAUNCHER, '');
    const runner = /^test [^-]|^test -/.test(program) ? undefined : TEST_RUN.exec(program)?.groups?.runner;
    if (CHORE.test(program) && (!runner || / (?:i|ci|install|add) /.test(program.replace(/^\S*mvn.*/, '')))) return [];
    const { rest, settings } = optionsIn(segment.words, runner ?? '', segment.line);
    const pardon = pardonOf(segments, index, stopsOnFailure);
    if (pardon) settings.push({ effect: 'off', name: pardon, value: '', line: segment.line });
    return { owner, command: rest.join(' '), runner, line: segment.line, settings };
  });
}

/** The settings among a runner's options, such as pytest's `addopts`. */
export function settingsIn(options: string, runner: string, line: number): RunnerSetting[] {
  return segmentsOf(options, line).flatMap(({ words }) => optionsIn(words, runner, line).settings);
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
    else if (index > 0 && TEST_FILE.test(word)) settings.push({ effect: 'include', name: 'files', value: word, line });
    else rest.push(word);
  }
  return { rest, settings };
}

/** The shell code that keeps a command's failure from failing the script. */
function pardonOf(segments: readonly Segment[], index: number, stopsOnFailure: boolean): string | undefined {
  const texts = segments.map(({ words }) => words.join(' '));
  const earlier = texts.slice(0, index);
  const later = texts.slice(index + 1);
  if (earlier[0] === 'exit 0') return 'exit 0';
  if (segments[index - 1]?.op === '||' && SUCCEEDS.test(earlier.at(-1) ?? '')) return `${earlier.at(-1)} ||`;
  // The script may pass the failure on later.
  if (later.some((text) => /^exit(?! 0)|^false$|\$\?/.test(text))) return undefined;

  const end = segments.findIndex(({ op }, at) => at >= index && op !== '&&' && op !== '|');
  const fallback = texts[end + 1] ?? '';
  if (segments[end]?.op === '||')
    return SUCCEEDS.test(fallback) ? `|| ${fallback.replace(/^echo.*/, 'echo')}` : undefined;
  const last = texts.slice(end + 1).at(-1) ?? '';
  if (!SUCCEEDS.test(last)) return undefined;
  if (earlier.includes('set +e')) return 'set +e';
  return stopsOnFailure ? undefined : `; ${last}`;
}

function segmentsOf(script: string, firstLine: number): Segment[] {
  // Substitutions and redirections say nothing about what runs, and the first can be more than the parser knows.
  const plain = script
    .replace(/\$\{\{.*?\}\}/g, '$VALUE')
    .replace(/\$\{[^}]*\}?/g, '')
    .replace(/ [\d&]?>>? ?&?[\w/.$-]+/g, '');
  let line = firstLine;
  return plain.split(/(?<!\\)\n/).flatMap((text) => {
    const segments: Segment[] = [{ words: [], op: ';', line }];
    for (const token of parse(text.replaceAll('\\\n', ' '), (name) => `$${name}`)) {
      const current = segments.at(-1) as Segment;
      if (typeof token === 'string') current.words.push(token);
      else if ('pattern' in token) current.words.push(token.pattern);
      else if ('op' in token && /^[&|;]/.test(token.op)) {
        current.op = token.op;
        segments.push({ words: [], op: ';', line });
      }
    }
    line += text.split('\n').length;
    return segments.filter(({ words }) => words.length > 0);
  });
}
