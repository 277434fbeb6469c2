import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { UserError } from '../../core/errors.ts';
import { statOf } from '../../workspace/files.ts';
import { exists, type Repo } from '../../workspace/repo.ts';
import { type Plan, readIn } from './plan.ts';

const FOLDER = '.github/workflows';
const PATH = `${FOLDER}/vigia.yml`;
const OTHER_SERVICES = ['.gitlab-ci.yml', '.circleci', 'Jenkinsfile', 'azure-pipelines.yml', 'bitbucket-pipelines.yml'];
const RUNS_VIGIA = /^(?!\s*#).*(vigia.* check\b|uses:.*vigia)/m;
const INSTALLERS = {
  'pnpm-lock.yaml': 'corepack enable && pnpm install --frozen-lockfile',
  'yarn.lock': 'corepack enable && yarn install',
  'package-lock.json': 'npm ci',
};

/** A GitHub workflow that judges each pull request. It never asks a registry for a package called `vigia`. */
export function ciJob(repo: Repo): Plan {
  const folder = join(repo.root, FOLDER);
  const workflows = statOf(folder)?.isDirectory() ? readdirSync(folder).filter((name) => /\.ya?ml$/.test(name)) : [];
  if (workflows.some((name) => RUNS_VIGIA.test(readIn(repo, `${FOLDER}/${name}`) ?? ''))) return {};
  const other = workflows.length === 0 && OTHER_SERVICES.find((name) => exists(join(repo.root, name)));
  if (other)
    return { advice: `add a job to ${other} that has the whole history and runs: vigia check --base TARGET_BRANCH` };
  if (exists(join(repo.root, PATH))) throw new UserError(`${PATH} exists and does not run \`vigia check\`; rename it`);

  const manifest = readIn(repo, 'package.json');
  const installer = Object.entries(INSTALLERS).find(([lockfile]) => exists(join(repo.root, lockfile)))?.[1];
  const isDependency =
    manifest !== undefined && /"vigia"\s*:\s*"(git|file:|https?:|link:|npm:|workspace:|[\w-]+\/)/.test(manifest);
  const steps = isDependency
    ? [`- run: ${installer ?? 'npm install'}`, ...checkStep('node_modules/.bin/vigia')]
    : [...(installer ? [`- run: ${installer}`] : []), ...INSTALL_FROM_VARIABLE, ...checkStep('vigia')];
  const after = `${HEAD}${steps.map((line) => `      ${line}\n`).join('')}`;
  const advice = isDependency
    ? undefined
    : 'set the repository variable VIGIA_PACKAGE to the git URL or tarball of Vigía';
  return { write: { path: PATH, before: undefined, after }, advice };
}

const HEAD = `name: Vigía
on: pull_request
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
`;

const INSTALL_FROM_VARIABLE = [
  '- run: npm install --global --install-links "${PACKAGE:?set the repository variable VIGIA_PACKAGE}"',
  '  env:',
  '    PACKAGE: ${{ vars.VIGIA_PACKAGE }}',
];

function checkStep(program: string): string[] {
  return [`- run: ${program} check --base "origin/$GITHUB_BASE_REF" --format github`];
}
