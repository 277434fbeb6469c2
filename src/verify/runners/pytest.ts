import { delimiter, dirname, join, relative } from 'node:path';
import which from 'which';
import { Undecidable } from '../../core/errors.ts';
import { folderOf, foldersAbove, joinPath } from '../../core/paths.ts';
import { parseJson } from '../../core/text.ts';
import { pytest as known } from '../../runners/pytest.ts';
import { readOwn } from '../../workspace/files.ts';
import { junitCases } from '../formats/junit.ts';
import { lcovCoverage } from '../formats/lcov.ts';
import { programAmong } from './program.ts';
import type { Case, Job, TestRunner } from './runner.ts';

const MANIFESTS = ['pytest.ini', 'pytest.toml', 'pyproject.toml', 'tox.ini', 'setup.cfg', 'setup.py'];
const INTERPRETER = process.platform === 'win32' ? 'Scripts/python' : 'bin/python';

/** Says which tools an interpreter has, and where its imports lead, without running any of the project's modules. */
const PROBE = `
import importlib.util, json, sys, sysconfig
def origin(name):
    spec = importlib.util.find_spec(name)
    return spec and (spec.origin or next(iter(spec.submodule_search_locations or []), None))
print(json.dumps({"path": sys.path, "site": sysconfig.get_path("purelib"), "origins": {n: origin(n) for n in sys.argv[1:]}}))`;

interface Interpreter {
  path: string[];
  site: string;
  origins: Record<string, string | null>;
}

export const pytest: TestRunner = {
  name: 'pytest',
  known,
  code: /\.py$/,
  outputs: ['.hypothesis', '.benchmarks', 'htmlcov', 'coverage.xml'],

  folderFor(path, files) {
    if (!/(?:^|\/)(?:test_[^/]*|[^/]*_test|tests)\.py$/.test(path)) return undefined;
    return foldersAbove(path).find((folder) => MANIFESTS.some((name) => files.list(folder).includes(name))) ?? '';
  },

  async run(job) {
    const python = pythonFor(job);
    const { site, origins, path } = await probe(job, python, ['pytest', 'pytest_cov', 'coverage']);
    job.dependOn(site);
    const install = `run: ${job.files.list('').includes('uv.lock') ? 'uv add --dev' : `${python} -m pip install`}`;
    if (!origins.pytest) throw new Undecidable(`pytest is not installed; ${install} pytest`);

    const [report, lcov] = [job.scratch('report.xml'), job.scratch('lcov.info')];
    const env = {
      PYTHONDONTWRITEBYTECODE: '1',
      COVERAGE_FILE: job.scratch('.coverage'),
      ...(await importsFromCopy(job, python, path, site)),
    };
    const folders = [...new Set(job.measured.map((file) => join(job.cwd, dirname(file))))];
    const byPlugin = origins.pytest_cov && folders.length > 0;
    const byCoverage = origins.coverage && !origins.pytest_cov && folders.length > 0;
    const call = [
      ...[python, ...(byCoverage ? ['-m', 'coverage', 'run', `--source=${folders.join()}`] : []), '-m', 'pytest'],
      ...[
        '-o',
        `cache_dir=${job.scratch('cache')}`,
        '-o',
        'junit_family=xunit1',
        `--junitxml=${report}`,
        '--rootdir=.',
      ],
      '--continue-on-collection-errors',
      ...(origins.pytest_cov ? ['--cov-reset', '--cov-fail-under=0'] : []),
      ...(byPlugin ? [...folders.map((folder) => `--cov=${folder}`), `--cov-report=lcov:${lcov}`] : []),
      // Naming the chosen files instead would overrule what the project says is no test.
      ...job.others.map((other) => `--ignore=${other}`),
    ];
    const run = await job.exec(call, env);
    if (byCoverage) {
      await job.exec([python, '-m', 'coverage', 'combine', '--append'], env);
      await job.exec([python, '-m', 'coverage', 'lcov', '-o', lcov], env);
    }
    const coverage = origins.coverage
      ? lcovCoverage(readOwn(lcov))
      : `pytest-cov is not installed; ${install} pytest-cov`;
    return { ...run, cases: junitCases(readOwn(report), identify).map(withCause), coverage };
  },
};

/** The project's own environment, the active one, or the one that `pytest` on PATH belongs to. */
function pythonFor(job: Job): string {
  const folders = foldersAbove(joinPath(job.folder, 'pyproject.toml'));
  const own = folders.flatMap((folder) => ['.venv', 'venv'].map((name) => join(job.home, folder, name)));
  const environments = [...own, process.env.VIRTUAL_ENV ?? []].flat().map((folder) => join(folder, INTERPRETER));
  const onPath = which.sync('pytest', { nothrow: true });
  const beside = onPath ? [join(dirname(onPath), 'python')] : [];
  return programAmong(job, [...environments, ...beside, 'python3', 'python'], 'see https://www.python.org/downloads');
}

async function probe(
  job: Job,
  python: string,
  modules: readonly string[],
  env?: NodeJS.ProcessEnv,
): Promise<Interpreter> {
  const { output } = await job.exec([python, '-B', '-c', PROBE, ...modules], env);
  const lastLine = output.trim().split('\n').at(-1);
  const answer = parseJson(lastLine);
  if (!answer) throw new Undecidable(`${python} does not start: ${lastLine}`);
  return answer as Interpreter;
}

/** An editable install leads to the real tree, so in a copy the same folders of the copy go before it. */
async function importsFromCopy(job: Job, python: string, searchPath: readonly string[], site: string) {
  const { root, home, folder, files } = job;
  if (root === home) return {};
  const isReal = (path: string) => !relative(home, path).startsWith('..') && !path.startsWith(dirname(dirname(site)));
  const editable = searchPath.filter((path) => path && isReal(path)).map((path) => relative(home, path));
  const roots = [...new Set([...editable, folder, joinPath(folder, 'src')])];
  const env = {
    PYTHONPATH: [...roots.map((each) => join(root, each)), process.env.PYTHONPATH ?? []].flat().join(delimiter),
  };

  const { origins } = await probe(job, python, packagesBelow('', files, 4), env);
  const [leak] = Object.entries(origins).find(([, origin]) => origin?.startsWith(home) && isReal(origin)) ?? [];
  if (leak) throw new Undecidable(`an editable install leads ${leak} back to the real tree`);
  return env;
}

/** The names of the outermost packages. */
function packagesBelow(folder: string, files: Job['files'], depth: number): string[] {
  const names = files.list(folder);
  if (folder && names.includes('__init__.py')) return [folder.slice(folderOf(folder).length).replace('/', '')];
  const inner = depth > 0 ? names.filter((name) => /^(?!node_modules)\w[\w-]*\/$/.test(name)) : [];
  return inner.flatMap((name) => packagesBelow(joinPath(folder, name), files, depth - 1));
}

function identify({ file, line, classname = '', name = '' }: Partial<Record<string, string>>): Omit<Case, 'state'> {
  const classes = classname.split('.').filter((part) => /^[A-Z]/.test(part));
  // A file that does not load has no class. Lines count from 0.
  return { file, name: classname ? [...classes, name].join(' > ') : '', line: line ? Number(line) + 1 : undefined };
}

function withCause(test: Case): Case {
  return test.name
    ? test
    : { ...test, message: [...(test.detail ?? '').matchAll(/^E +(.+)/gm)].at(-1)?.[1] ?? test.message };
}
