import { baseName } from '../core/text.ts';
import type { Language } from './language.ts';

export interface FileType {
  /** Files of one family can be renamed into each other. */
  family: string;
  /** How its name ends. A leading slash stands for the start of the name. */
  ends: readonly string[];
  /** Narrows `ends` down. */
  where?(name: string, path: string): boolean;
  /** Read before source files when time is short. */
  manifest?: true;
  load(): Promise<Language>;
}

const TYPESCRIPT = ['.ts', '.mts', '.cts'];
const JAVASCRIPT = ['.js', '.mjs', '.cjs'];
const YAML = ['.yml', '.yaml'];
const TOOLS = ['vite', 'jest.', 'playwright.', 'cypress.', 'nyc.', 'next.', '.mocharc.'];

function source(family: string, ends: string[], load: FileType['load'], where?: FileType['where']): FileType {
  return { family, ends, where, load };
}

function manifest(...row: Parameters<typeof source>): FileType {
  return { ...source(...row), manifest: true };
}

/** The first match wins. */
const FILE_TYPES: readonly FileType[] = [
  manifest(
    'script',
    [...TYPESCRIPT, ...JAVASCRIPT],
    async () => (await import('./manifests/script-config.ts')).scriptConfig,
    (name) => TOOLS.some((tool) => name.startsWith(tool)) && /\.(config|workspace|mocharc)\b/.test(name),
  ),
  source('script', TYPESCRIPT, async () => (await import('./javascript/index.ts')).typescript),
  source('script', [...JAVASCRIPT, '.jsx', '.tsx'], async () => (await import('./javascript/index.ts')).tsx),
  source('java', ['.java'], async () => (await import('./java/index.ts')).java),
  manifest('python', ['/conftest.py', '/setup.py'], async () => (await import('./manifests/python-script.ts')).script),
  source('python', ['.py'], async () => (await import('./python/index.ts')).python),
  source('go', ['.go'], async () => (await import('./go/index.ts')).go),
  source('snapshot', ['.snap'], async () => (await import('./snapshot.ts')).snapshot),

  manifest('npm', ['/package.json'], async () => (await import('./manifests/npm.ts')).npm),
  manifest(
    'json',
    ['.json'],
    async () => (await import('./manifests/tsconfig.ts')).tsconfig,
    (name) => name.startsWith('tsconfig') || name.startsWith('jsconfig'),
  ),
  manifest(
    'json',
    ['.json', '.jsonc', 'rc'],
    async () => (await import('./manifests/json-config.ts')).jsonConfig,
    (name) => /^(jest[.-]|\.(mocha|nyc|c8)rc)/.test(name),
  ),
  source(
    'json',
    ['.json', '.jsonc'],
    async () => (await import('./manifests/json.ts')).json,
    // Lock files are a package manager's work, and often past the limit on size.
    (name) => name !== 'package-lock.json' && name !== 'npm-shrinkwrap.json',
  ),
  manifest(
    'yaml',
    YAML,
    async () => (await import('./manifests/yaml-config.ts')).yamlConfig,
    (name) => /^\.(mocha|nyc)rc\./.test(name),
  ),
  manifest(
    'ci',
    YAML,
    async () => (await import('./manifests/ci.ts')).ci,
    (_, path) => /^(\.github\/(workflows\/[^/]+|actions\/.+\/action)|\.gitlab-ci|\.circleci\/config)\.\w+$/.test(path),
  ),
  manifest('make', ['/Makefile', '/GNUmakefile'], async () => (await import('./manifests/make.ts')).make),
  manifest('maven', ['/pom.xml'], async () => (await import('./manifests/maven.ts')).maven),
  manifest('gradle', ['.gradle', '.gradle.kts'], async () => (await import('./manifests/gradle.ts')).gradle),
  manifest('catalog', ['.versions.toml'], async () => (await import('./manifests/catalog.ts')).catalog),
  manifest('pyproject', ['/pyproject.toml'], async () => (await import('./manifests/pyproject.ts')).pyproject),
  manifest(
    'ini',
    ['pytest.ini', '/tox.ini', 'mypy.ini', '/setup.cfg', '/.coveragerc'],
    async () => (await import('./manifests/python-ini.ts')).pythonIni,
  ),
  manifest(
    'requirements',
    ['.txt', '.in'],
    async () => (await import('./manifests/requirements.ts')).requirements,
    (_, path) => /(^|[/_-])requirements([\w.-]*|\/[\w.-]+)$/.test(path),
  ),
  manifest('go.mod', ['/go.mod'], async () => (await import('./manifests/go-mod.ts')).goMod),
];

export function fileTypeOf(path: string): FileType | undefined {
  const name = baseName(path);
  const bounded = `/${name}`;
  return FILE_TYPES.find(
    ({ ends, where }) => ends.some((end) => bounded.endsWith(end)) && (where?.(name, path) ?? true),
  );
}
