import type { Dependency, RunnerSetup, Strictness } from '../../core/facts/tooling.ts';
import { invocationsIn, settingsIn } from '../../runners/commands.ts';
import { pytest } from '../../runners/pytest.ts';
import { setting } from '../../runners/setting.ts';
import type { Entry } from './formats/entry.ts';
import { runnerSettings, strictnessOf } from './settings.ts';

const MYPY = {
  strict: { strict: true, byDefault: false },
  disallow_untyped_defs: { strict: true },
  check_untyped_defs: { strict: true },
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
  const listed = runnerSettings(entries, pytest.settings).flatMap(({ effect, name, value, line }) =>
    value.split(/\s+/).map((word) => setting(effect, name, word, line)),
  );
  const commands = entries.filter(({ path }) => /^testenv.*\.commands$/.test(path));
  return {
    settings: [...listed, ...added],
    scripts: commands.flatMap(({ keys, value, line }) => invocationsIn({ text: value, owner: keys[0] ?? '', line })),
  };
}

export function pythonStrictness(entries: readonly Entry[]): Strictness[] {
  // Overrides for single modules are how third-party code is let in.
  const mypy = entries.filter(({ keys }) => keys.at(-2) === 'mypy');
  const mode = entries.find(({ path }) => path.endsWith('pyright.typeCheckingMode'));
  const pyright = mode && { name: 'typeCheckingMode', isStrict: /strict|all/.test(mode.value), ...mode };
  const isReportable = pyright && (pyright.isStrict || /off|basic/.test(pyright.value));
  return [...(mypy.length > 0 ? strictnessOf(mypy, MYPY) : []), ...(isReportable ? [pyright] : [])];
}

/** The package that a requirement such as `httpx[http2]>=0.27` names, unless it is a local path. */
export function requirement(text: string, line: number): Dependency[] {
  const written = /^[A-Za-z0-9][\w.-]*(?=\s*(?:$|[[(<>=!~;@#\\]))/.exec(text)?.[0] ?? /#egg=([\w.-]+)/.exec(text)?.[1];
  if (!written || /@\s*(?:file:|\{root)/.test(text)) return [];
  const name = written.toLowerCase().replace(/[-_.]+/g, '-');
  return [{ name, line, signature: new RegExp(`^name\\s*=\\s*["']${name.replaceAll('-', '[-_.]+')}["']`, 'im') }];
}
