import type { FileType } from '../language.ts';

const SCRIPTS = ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs'];
const YAML = ['.yml', '.yaml'];
const SCRIPTED = [
  'vite',
  'jest.',
  'playwright.',
  'cypress.',
  'nyc.',
  'ava.',
  'next.',
  '.mocharc.',
  'eslint.',
  '.eslintrc.',
  'oxlint.',
  'stylelint.',
];
const IN_JSON = [
  'jest.',
  'jest-',
  '.mocharc',
  '.nycrc',
  '.c8rc',
  'deno.',
  '.eslintrc',
  '.oxlintrc',
  '.stylelintrc',
  'biome.',
];
const MSBUILD = ['.csproj', '/Directory.Packages.props', '/Directory.Build.props', '/Directory.Build.targets'];
const PIPELINES = ['.gitlab-ci.', 'azure-pipelines.', '.azure-pipelines.', 'Taskfile.'];

function manifest(family: string, ends: string[], load: FileType['load'], where?: FileType['where']): FileType {
  return { family, ends, where, load, manifest: true };
}

function startsWithAny(starts: readonly string[]) {
  return (name: string) => starts.some((start) => name.startsWith(start));
}

/** Files of settings and data. The first match wins, and some are written in a language, so these come before those. */
export const MANIFESTS: readonly FileType[] = [
  manifest(
    'script',
    SCRIPTS,
    async () => (await import('./script-config.ts')).scriptConfig,
    (name) => startsWithAny(SCRIPTED)(name) && /\.(config|workspace|mocharc|eslintrc)\b/.test(name),
  ),
  manifest('python', ['/conftest.py', '/setup.py'], async () => (await import('./python-script.ts')).script),

  manifest('npm', ['/package.json'], async () => (await import('./npm.ts')).npm),
  manifest('yaml', ['/pnpm-workspace.yaml'], async () => (await import('./pnpm-workspace.ts')).pnpmWorkspace),
  manifest(
    'json',
    ['.json'],
    async () => (await import('./tsconfig.ts')).tsconfig,
    startsWithAny(['tsconfig', 'jsconfig']),
  ),
  manifest('json', ['/pyrightconfig.json'], async () => (await import('./json-config.ts')).pyrightConfig),
  manifest(
    'json',
    ['.json', '.jsonc', 'rc'],
    async () => (await import('./json-config.ts')).jsonConfig,
    startsWithAny(IN_JSON),
  ),
  {
    family: 'json',
    ends: ['/settings.json', '/settings.local.json', '/cli.json'],
    load: async () => (await import('./agent-rules.ts')).permissions,
    where: (_, path) => /(^|\/)\.(claude|gemini|cursor)\/[^/]+$/.test(path),
  },
  {
    family: 'json',
    ends: ['.json', '.jsonc'],
    load: async () => (await import('./json.ts')).json,
    // Lock files are a package manager's work, and often past the limit on size.
    where: (name) => name !== 'package-lock.json' && name !== 'npm-shrinkwrap.json',
  },
  {
    family: 'instructions',
    ends: [
      '/AGENTS.md',
      '/CLAUDE.md',
      '/CLAUDE.local.md',
      '/GEMINI.md',
      '/copilot-instructions.md',
      '.instructions.md',
      '/.cursorrules',
      '.mdc',
    ],
    load: async () => (await import('./agent-rules.ts')).instructions,
  },
  manifest(
    'yaml',
    YAML,
    async () => (await import('./yaml-config.ts')).yamlConfig,
    startsWithAny(['.mocharc.', '.nycrc.', '.eslintrc.', '.golangci.']),
  ),
  manifest(
    'ci',
    YAML,
    async () => (await import('./ci.ts')).ci,
    (name, path) =>
      startsWithAny(PIPELINES)(name) ||
      /^(\.github\/(workflows\/[^/]+|actions\/.+\/action)|\.circleci\/config)\.\w+$/.test(path),
  ),
  manifest(
    'make',
    ['/Makefile', '/GNUmakefile', '/justfile', '/Justfile'],
    async () => (await import('./make.ts')).make,
  ),
  {
    family: 'shell',
    ends: ['.sh', '.bash', '/test', '/tests', '/run-tests', '/lint', '/check', '/pre-commit', '/pre-push'],
    load: async () => (await import('./shell-script.ts')).shellScript,
  },
  manifest('maven', ['/pom.xml'], async () => (await import('./maven.ts')).maven),
  manifest('options', ['/maven.config'], async () => (await import('./line-lists.ts')).mavenOptions),
  manifest('options', ['/.eslintignore'], async () => (await import('./line-lists.ts')).eslintIgnore),
  manifest('gradle', ['.gradle', '.gradle.kts'], async () => (await import('./gradle.ts')).gradle),
  manifest('catalog', ['.versions.toml'], async () => (await import('./catalog.ts')).catalog),
  manifest('pyproject', ['/pyproject.toml', 'pytest.toml'], async () => (await import('./pyproject.ts')).pyproject),
  manifest(
    'toml',
    ['/bunfig.toml', 'ruff.toml', 'mise.toml', '/.golangci.toml'],
    async () => (await import('./toml-config.ts')).tomlConfig,
  ),
  manifest(
    'ini',
    ['pytest.ini', '/tox.ini', 'mypy.ini', '/setup.cfg', '/.coveragerc', '/.flake8', 'pylintrc'],
    async () => (await import('./python-ini.ts')).pythonIni,
  ),
  manifest(
    'requirements',
    ['.txt', '.in'],
    async () => (await import('./requirements.ts')).requirements,
    (_, path) => /(^|[/_-])requirements([\w.-]*|\/[\w.-]+)$/.test(path),
  ),
  manifest('cargo', ['/Cargo.toml'], async () => (await import('./cargo.ts')).cargo),
  manifest('msbuild', MSBUILD, async () => (await import('./msbuild.ts')).msbuild),
  manifest('go.mod', ['/go.mod'], async () => (await import('./go-mod.ts')).goMod),
];
