import type { Dependency, RunnerSetup, Strictness } from '../../core/facts/tooling.ts';
import { type Script, scriptsOf, settingsIn } from '../../runners/commands.ts';
import { pytest } from '../../runners/pytest.ts';
import { setting } from '../../runners/setting.ts';
import type { Entry } from './formats/entry.ts';
import { pyrightMode, runnerSettings, strictnessOf } from './settings.ts';

const TASK =
  /^tool\.(?:poe\.tasks|pdm\.scripts|taskipy\.tasks|hatch\.envs\.[^.]+\.scripts)\.[^.]+(?:\.(?:cmd|shell))?$/;

const MYPY = {
  strict: { strict: true, byDefault: false },
  disallow_untyped_defs: { strict: true },
  check_untyped_defs: { strict: true },
  disallow_any_generics: { strict: true },
  disallow_incomplete_defs: { strict: true },
  disallow_untyped_calls: { strict: true },
  warn_return_any: { strict: true },
  warn_unused_ignores: { strict: true },
  strict_optional: { strict: true },
  ignore_errors: { strict: false },
};

/** Python's tools have the same settings in `pyproject.toml` as in their INI files. */
export function pythonRunner(entries: readonly Entry[]): RunnerSetup {
  const options = entries.filter(({ path }) => /pytest\.(?:ini_options\.)?addopts$/.test(path));
  // In a list, an option and its value are two entries.
  const words = options.map(({ value }) => (/^not |^\w+ (?:and|or) /.test(value) ? JSON.stringify(value) : value));
  const added = settingsIn(words.join(' ').replaceAll('\n', ' '), pytest, options[0]?.line ?? 1).map((flag) => ({
    ...flag,
    line: options.find(({ value }) => value.includes(flag.value))?.line ?? flag.line,
  }));
  const listed = runnerSettings(entries, pytest).flatMap(({ effect, name, value, line }) =>
    value.split(/\s+/).map((word) => setting(effect, name, word, line, pytest)),
  );
  // Names are narrowed only if the usual ones are no longer among them.
  const usual = listed.filter(({ effect, value }) => effect === 'pick' && /^(?:test_?|Test|\*)\*?$/.test(value));
  const settings = listed.filter(({ name }) => !usual.some((other) => other.name === name));
  return { settings: [...settings, ...added], ...scriptsOf(entries.flatMap((each) => scriptIn(each, entries))) };
}

function scriptIn({ keys, path, value, line }: Entry, entries: readonly Entry[]): Script[] {
  if (TASK.test(path))
    return [{ text: value, owner: keys.findLast((key) => !/^(?:cmd|shell)$/.test(key)) ?? '', line }];
  if (!/^testenv.*\.commands$/.test(path)) return [];
  const [owner = ''] = keys;
  const ignored = entries.filter((other) => other.path === `${owner}.ignore_outcome` && /^true$/i.test(other.value));
  const inherited = ignored.map((other) => setting('ignore-failure', 'ignore_outcome', other.value, other.line));
  if (value.startsWith('-')) inherited.push(setting('ignore-failure', 'a leading -', '', line));
  return [{ text: value.replace(/^- ?/, ''), owner, line, inherited }];
}

export function pythonStrictness(entries: readonly Entry[]): Strictness[] {
  // Overrides for single modules are how third-party code is let in.
  const mypy = entries.filter(({ keys }) => keys.at(-2) === 'mypy');
  return [...(mypy.length > 0 ? strictnessOf(mypy, MYPY) : []), ...pyrightMode(entries)];
}

/** The package that a requirement such as `httpx[http2]>=0.27` names, unless it is a local path. */
export function requirement(text: string, line: number): Dependency[] {
  const written = /^[A-Za-z0-9][\w.-]*(?=\s*(?:$|[[(<>=!~;@#\\]))/.exec(text)?.[0] ?? /#egg=([\w.-]+)/.exec(text)?.[1];
  if (!written || /@\s*(?:file:|\{root)/.test(text)) return [];
  const name = written.toLowerCase().replace(/[-_.]+/g, '-');
  const spellings = name.replaceAll('-', '[-_.]+');
  const signature = new RegExp(`^name\\s*=\\s*["']${spellings}["']`, 'im');
  const use = { pattern: new RegExp(`(?:^|["'])${spellings}(?:\\[.*?\\])? *(?:[<>=~!]=|= ["{]|$)`, 'im') };
  return [{ name, line, signature, use }];
}
