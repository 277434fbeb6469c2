import type { Language } from './language.ts';

export interface FileType {
  /** Files of one family can be renamed into each other. */
  family: string;
  pattern: RegExp;
  /** Read before source files when time is short. */
  manifest?: true;
  load(): Promise<Language>;
}

function manifest(family: string, pattern: RegExp, load: FileType['load']): FileType {
  return { family, pattern, manifest: true, load };
}

/** The first match wins. */
const FILE_TYPES: readonly FileType[] = [
  manifest(
    'script',
    /(^|\/)((vitest|vite|jest|playwright|cypress|nyc|next)\.([\w.-]*\.)?(config|workspace)[\w.-]*|\.mocharc)\.[cm]?[jt]s$/,
    async () => (await import('./manifests/script-config.ts')).scriptConfig,
  ),
  { family: 'script', pattern: /\.[cm]?ts$/, load: async () => (await import('./javascript/index.ts')).typescript },
  { family: 'script', pattern: /\.([cm]?js|[jt]sx)$/, load: async () => (await import('./javascript/index.ts')).tsx },
  { family: 'java', pattern: /\.java$/, load: async () => (await import('./java/index.ts')).java },
  { family: 'python', pattern: /\.py$/, load: async () => (await import('./python/index.ts')).python },
  { family: 'go', pattern: /\.go$/, load: async () => (await import('./go/index.ts')).go },
  { family: 'snapshot', pattern: /\.snap$/, load: async () => (await import('./snapshot.ts')).snapshot },
  manifest('npm', /(^|\/)package\.json$/, async () => (await import('./manifests/npm.ts')).npm),
  manifest('json', /(^|\/)[jt]sconfig[\w.-]*\.json$/, async () => (await import('./manifests/tsconfig.ts')).tsconfig),
  manifest(
    'json',
    /(^|\/)(jest[\w.-]*\.json|\.(mocha|nyc|c8)rc(\.jsonc?)?)$/,
    async () => (await import('./manifests/json-config.ts')).jsonConfig,
  ),
  // Lock files are a package manager's work, and often past the limit on size.
  {
    family: 'json',
    pattern: /(?<!-lock|-shrinkwrap)\.jsonc?$/,
    load: async () => (await import('./manifests/json.ts')).json,
  },
  manifest(
    'yaml',
    /(^|\/)\.(mocha|nyc)rc\.ya?ml$/,
    async () => (await import('./manifests/yaml-config.ts')).yamlConfig,
  ),
  manifest(
    'ci',
    /^(\.github\/(workflows\/[^/]+|actions\/.+\/action)|\.gitlab-ci|\.circleci\/config)\.ya?ml$/,
    async () => (await import('./manifests/ci.ts')).ci,
  ),
  manifest('maven', /(^|\/)pom\.xml$/, async () => (await import('./manifests/maven.ts')).maven),
  manifest('gradle', /\.gradle(\.kts)?$/, async () => (await import('./manifests/gradle.ts')).gradle),
  manifest('catalog', /\.versions\.toml$/, async () => (await import('./manifests/catalog.ts')).catalog),
  manifest('pyproject', /(^|\/)pyproject\.toml$/, async () => (await import('./manifests/pyproject.ts')).pyproject),
  manifest(
    'ini',
    /(^|\/)(\.?(pytest|tox|mypy)\.ini|setup\.cfg|\.coveragerc)$/,
    async () => (await import('./manifests/python-ini.ts')).pythonIni,
  ),
  manifest(
    'requirements',
    /(^|\/)([\w-]*requirements[\w.-]*|requirements\/[\w.-]+)\.(txt|in)$/,
    async () => (await import('./manifests/requirements.ts')).requirements,
  ),
  manifest('go.mod', /(^|\/)go\.mod$/, async () => (await import('./manifests/go-mod.ts')).goMod),
];

export function fileTypeOf(path: string): FileType | undefined {
  return FILE_TYPES.find(({ pattern }) => pattern.test(path));
}
