import type { RunnerSetting } from '../../core/facts/tooling.ts';
import type { Entry } from './formats/entry.ts';
import { type RunnerKeys, runnerSettings } from './settings.ts';

const METRIC = '(?:lines|branches|functions|statements|100)';

const RUNNERS: Record<string, RunnerKeys> = {
  vitest: {
    off: /\bdangerouslyIgnoreUnhandledErrors$/,
    exclude: /(?<=\btest\.)exclude$/,
    include: /(?<=\btest\.)include$/,
    pick: /(?<=\btest\.)testNamePattern$/,
    floor: new RegExp(`(?<=\\bcoverage\\.(?:thresholds\\.|(?!thresholds)))(?!thresholds|watermarks).*${METRIC}$`),
    retries: /(?<=\btest\.)retry$/,
  },
  jest: {
    exclude: /\b(?:test|module)PathIgnorePatterns$/,
    include: /\btestMatch$/,
    pick: /\btestNamePattern$/,
    floor: new RegExp(`(?<=\\bcoverageThreshold\\.).*${METRIC}$`),
  },
  mocha: { exclude: /^(?:ignore|exclude)$/, include: /^spec$/, pick: /^f?grep$/, retries: /^retries$/ },
  playwright: {
    off: /^ignoreSnapshots$/,
    exclude: /^testIgnore$/,
    include: /^testMatch$/,
    skip: /^grepInvert$/,
    pick: /^grep$/,
    retries: /^retries$/,
  },
  cypress: { exclude: /\bexcludeSpecPattern$/, include: /\bspecPattern$/, retries: /\bretries(?:\.runMode)?$/ },
  nyc: { floor: new RegExp(`^${METRIC}$`) },
};

const ALIASES: Record<string, string> = { vite: 'vitest', c8: 'nyc' };

/** The settings of the JavaScript runner that a file or a key of `package.json` is named after. */
export function settingsFor(name: string, entries: readonly Entry[]): RunnerSetting[] {
  const tool = /[a-z\d]+?(?=(?:rc)?(?:\W|$))/.exec(name)?.[0] ?? '';
  const key = ALIASES[tool] ?? tool;
  return Object.hasOwn(RUNNERS, key) ? runnerSettings(entries, RUNNERS[key] ?? {}) : [];
}
