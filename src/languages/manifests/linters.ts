import { groupBy } from '../../core/collections.ts';
import type { LintRule } from '../../core/facts/tooling.ts';
import { baseName } from '../../core/text.ts';
import type { Source } from '../language.ts';
import type { Entry } from './formats/entry.ts';

/** These match the tool's name and then an entry's path. In this one, the last group that is set names a rule. */
const HAS_LEVEL =
  /^(?:eslint|oxlint|stylelint)\.(?:.*\.)?rules\.([^.]+)$|^biome\.(?:.*\.)?linter\.(enabled|rules\.\w+(?:\.(?!level|fix|options)\w+)?)(?:\.level)?$|^(?:based)?pyright\.(?:.*\.)?(report\w+)$|^Cargo\.(?:workspace\.)?lints\.\w+\.(\w+)(?:\.level)?$/;
const LISTS_OFF =
  /^(?:ruff|flake8)\.(?:lint\.)?(?:extend[-_])?(?:ignore$|per[-_]file[-_]ignores)|^pylint\..*disable$|^mypy.*\.disable_error_code$|^golangci\.(?:linters\.disable$|.*(?:exclusions\.rules|exclude-rules)\.\d+\.linters$)|^deno\.lint\.rules\.exclude$/;
const LISTS_ON =
  /^(?:ruff|flake8)\.(?:lint\.)?(?:extend[-_])?select$|^mypy\.enable_error_code$|^golangci\.linters\.enable$|^(?:eslint|stylelint)\.extends$|^deno\.lint\.rules\.(?:include|tags)$/;
const LISTS_PATHS =
  /^(?:eslint|oxlint)\.(?:ignores|ignorePatterns)$|^biome\.(?:files|linter)\.(?:ignore|includes(?==!))|^(?:ruff|flake8|mypy|(?:based)?pyright|pylint|tsconfig)\.(?:lint\.|main\.)?(?:extend[-_])?(?:exclude|ignore-paths)$|^(?:based)?pyright\.ignore$|^golangci\..*(?:exclusions\.paths|(?:exclude|skip)-(?:dirs|files))$|^deno\.lint\.exclude$/;
/** Matches `path=value`. */
const SWITCHES_OFF =
  /^golangci\.(?:run\.(issues-exit-code)=0|run\.(tests)=false|issues\.(exclude)=.+|linters\.(default)=none)$|^mypy.+\.(ignore_errors)=true$/i;

const LEVELS = new Map(
  Object.entries({
    off: 'off 0 false none null allow',
    warning: 'warn warning 1 info information',
    error: 'error deny forbid 2 true on',
  }).flatMap(([level, words]) => words.split(' ').map((word) => [word, level as LintRule['level']])),
);
const ASIDE =
  /test|spec|e2e|mock|fixture|script|example|doc|bench|stories|playground|config|generated|\bgen\b|_pb|\.pb\.|\.d\.|migration|vendor|dist|build|__init__/i;
const OWN_CODE = /^(?:\.\/|\^|\*\*\/)?(?:src|lib|app|internal|pkg)\b|\w\\?\.(?:[cm]?[jt]sx?|py|go)\$?$/;
const TOOL_IN_NAME = /eslint|oxlint|stylelint|biome|ruff|pylint|pyright|golangci|deno|tsconfig|Cargo/;

/** Reads the rules of whichever linters and type checkers a file has settings for. */
export function lintRulesIn(entriesOf: (source: Source) => Entry[]) {
  return (source: Source): LintRule[] => {
    const tool = TOOL_IN_NAME.exec(baseName(source.path))?.[0];
    const entries = entriesOf(source).map((entry) => ({
      ...entry,
      path: tool ? `${tool}.${entry.path}` : entry.path.replace(/^tool\./, '').replace(/^eslintConfig/, 'eslint'),
    }));
    return [...groupBy(entries, ({ item }) => item).values()].flatMap(rulesOfItem);
  };
}

function rulesOfItem(entries: readonly Entry[]): LintRule[] {
  const scopes = entries.filter(({ item, path }) => item && /\.(?:files|includes?|path|module)$/.test(path));
  const isAside = scopes.length > 0 && scopes.every(({ value }) => ASIDE.test(value));
  // In `['error', 2]`, what follows the level is an option.
  const isOption = (index: number) => entries[index - 1]?.path === entries[index]?.path;
  return entries.flatMap((entry, index) => {
    const { path, value, line } = entry;
    const name = groupIn(HAS_LEVEL, path)?.replace(/^rules\./, '');
    const level = LEVELS.get(value);
    if (name) return level && !isOption(index) ? { name, level, line, isAside } : [];
    const switched = groupIn(SWITCHES_OFF, `${path}=${value}`);
    return switched
      ? { name: `${switched}: ${value}`, level: 'off' as const, line, isAside: isAside || ASIDE.test(path) }
      : listedIn(entry, isAside);
  });
}

function groupIn(pattern: RegExp, text: string): string | undefined {
  return pattern.exec(text)?.slice(1).findLast(Boolean);
}

function listedIn({ path, value, line }: Entry, isAside: boolean): LintRule[] {
  const words = value
    .replace(/\s#.*/, '')
    .split(/[\s,]+/)
    .filter(Boolean);
  if (LISTS_ON.test(path)) return words.map((name) => ({ name, level: 'listed', line, isAside }));
  if (LISTS_OFF.test(path)) {
    // Flake8 has the files in the value, and Ruff in the key.
    const files = /ignores\.(.*)|^mypy-(.*)\./.exec(path)?.[0] ?? /^\S+(?=:)/.exec(value)?.[0] ?? '';
    const names = words.map((word) => word.replace(/.*:/, '')).filter(Boolean);
    return names.map((name) => ({ name, level: 'off', line, isAside: isAside || ASIDE.test(files) }));
  }
  if (!LISTS_PATHS.test(path) && !LISTS_PATHS.test(`${path}=${value}`)) return [];
  const paths = words.map((word) => word.replace(/^!+/, '')).filter((word) => OWN_CODE.test(word) && !ASIDE.test(word));
  return paths.map((name) => ({ name: `every rule for ${name}`, level: 'off', line, isAside }));
}
