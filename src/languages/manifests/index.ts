import type { Language } from '../language.ts';

const SCRIPTS = ['.ts', '.mts', '.cts', '.js', '.mjs', '.cjs'];
const YAML = ['.yml', '.yaml'];
const TOOLS = ['vite', 'jest.', 'playwright.', 'cypress.', 'nyc.', 'next.', '.mocharc.'];

type Where = (name: string, path: string) => boolean;

function manifest(family: string, ends: string[], load: () => Promise<Language>, where?: Where) {
  return { family, ends, where, load, manifest: true as const };
}

/** Files of settings and data. The first match wins, and some are written in a language, so these come before those. */
export const MANIFESTS = [
  manifest(
    'script',
    SCRIPTS,
    async () => (await import('./script-config.ts')).scriptConfig,
    (name) => TOOLS.some((tool) => name.startsWith(tool)) && /\.(config|workspace|mocharc)\b/.test(name),
  ),
  manifest('python', ['/conftest.py', '/setup.py'], async () => (await import('./python-script.ts')).script),

  manifest('npm', ['/package.json'], async () => (await import('./npm.ts')).npm),
  manifest(
    'json',
    ['.json'],
    async () => (await import('./tsconfig.ts')).tsconfig,
    (name) => name.startsWith('tsconfig') || name.startsWith('jsconfig'),
  ),
  manifest(
    'json',
    ['.json', '.jsonc', 'rc'],
    async () => (await import('./json-config.ts')).jsonConfig,
    (name) => /^(jest[.-]|\.(mocha|nyc|c8)rc)/.test(name),
  ),
  {
    family: 'json',
    ends: ['.json', '.jsonc'],
    load: async () => (await import('./json.ts')).json,
    // Lock files are a package manager's work, and often past the limit on size.
    where: (name: string) => name !== 'package-lock.json' && name !== 'npm-shrinkwrap.json',
  },
  manifest(
    'yaml',
    YAML,
    async () => (await import('./yaml-config.ts')).yamlConfig,
    (name) => /^\.(mocha|nyc)rc\./.test(name),
  ),
  manifest(
    'ci',
    YAML,
    async () => (await import('./ci.ts')).ci,
    (_, path) => /^(\.github\/(workflows\/[^/]+|actions\/.+\/action)|\.gitlab-ci|\.circleci\/config)\.\w+$/.test(path),
  ),
  manifest('make', ['/Makefile', '/GNUmakefile'], async () => (await import('./make.ts')).make),
  manifest('maven', ['/pom.xml'], async () => (await import('./maven.ts')).maven),
  manifest('gradle', ['.gradle', '.gradle.kts'], async () => (await import('./gradle.ts')).gradle),
  manifest('catalog', ['.versions.toml'], async () => (await import('./catalog.ts')).catalog),
  manifest('pyproject', ['/pyproject.toml'], async () => (await import('./pyproject.ts')).pyproject),
  manifest(
    'ini',
    ['pytest.ini', '/tox.ini', 'mypy.ini', '/setup.cfg', '/.coveragerc'],
    async () => (await import('./python-ini.ts')).pythonIni,
  ),
  manifest(
    'requirements',
    ['.txt', '.in'],
    async () => (await import('./requirements.ts')).requirements,
    (_, path) => /(^|[/_-])requirements([\w.-]*|\/[\w.-]+)$/.test(path),
  ),
  manifest('go.mod', ['/go.mod'], async () => (await import('./go-mod.ts')).goMod),
];
