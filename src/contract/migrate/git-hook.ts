import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../../core/errors.ts';
import { lastingLauncher } from '../../setup/lasting-launcher.ts';
import { shellWords } from '../../setup/launcher.ts';
import { statOf } from '../../workspace/files.ts';
import { git } from '../../workspace/git.ts';
import { exists, type Repo, repoPath } from '../../workspace/repo.ts';
import { insertLines, type Plan, readIn } from './plan.ts';

/** A program that owns the repository's git hooks. */
interface Manager {
  /** Any of these gives it away. */
  marks: string[];
  /** What turns it on in a clone, and a word that is in git's hook from then on. */
  install: string;
  trace: string;
  plan(repo: Repo, mark: string): Plan | Promise<Plan>;
}

const CALLS_CHECK = /^(?!\s*#).*vigia.* check\b|\bid: *['"]?vigia\b/m;
const SHELL_SCRIPT = /^(?!#!)|^#!.*\b(ba|da|k|z)?sh\b/;
const PORTABLE = checkCommand();

const MANAGERS: readonly Manager[] = [
  {
    marks: ['.husky'],
    install: 'npm run prepare',
    trace: 'husky',
    plan: (repo) => inScript(repo, '.husky/pre-commit', PORTABLE),
  },
  {
    marks: ['', '.', '.config/'].flatMap((prefix) =>
      ['yml', 'yaml', 'toml', 'json'].map((type) => `${prefix}lefthook.${type}`),
    ),
    install: 'lefthook install',
    trace: 'lefthook',
    plan: (repo, path) => inYaml(repo, path, ['pre-commit', 'commands'], { vigia: { run: PORTABLE } }),
  },
  {
    marks: ['.pre-commit-config.yaml'],
    install: 'pre-commit install',
    trace: 'pre_commit',
    plan(repo, path) {
      const entry = `sh -c '${PORTABLE}'`;
      const hook = { id: 'vigia', name: 'vigia', entry, language: 'system', pass_filenames: false, always_run: true };
      return inYaml(repo, path, ['repos'], [{ repo: 'local', hooks: [hook] }]);
    },
  },
];

/** The part that is committed: in the hook manager's file, or in a hooks folder that lies in the work tree. */
export async function committedHook(repo: Repo): Promise<Plan> {
  const found = managerOf(repo);
  if (found) return found.manager.plan(repo, found.mark);
  const path = repoPath(repo, await hookFile(repo));
  return path ? inScript(repo, path, PORTABLE) : {};
}

/** The part that each clone needs for itself. */
export async function cloneHook(repo: Repo): Promise<Plan> {
  const file = await hookFile(repo);
  const { manager } = managerOf(repo) ?? {};
  if (manager) {
    const isOn = file.includes(join(repo.root, '.husky')) || readIn(repo, file)?.includes(manager.trace);
    return isOn ? {} : { advice: `this clone's git hooks are not installed; run: ${manager.install}` };
  }
  if (repoPath(repo, file)) return {};
  if (dirname(file) !== join(repo.commonDir, 'hooks')) {
    const advice = `core.hooksPath is shared with other repositories, so ${file} was left alone; have it run: vigia check --staged`;
    return CALLS_CHECK.test(readIn(repo, file) ?? '') ? {} : { advice };
  }
  const path = file.startsWith(repo.root) ? join(basename(repo.commonDir), 'hooks/pre-commit') : file;
  // A link may lead to a committed file, which must name no path of this machine.
  if (statOf(file)?.isSymbolicLink()) return inScript(repo, path, PORTABLE);
  return inScript(repo, path, checkCommand(shellWords(lastingLauncher(repo))));
}

/** The project's Vigía, the one on PATH, or `launcher`. Never `npx`, which would download whatever has this name. */
function checkCommand(launcher?: string): string {
  const candidates = [
    ['[ -x node_modules/.bin/vigia ]', 'node_modules/.bin/vigia'],
    ['command -v vigia >/dev/null', 'vigia'],
    ...(launcher ? [[`[ -f ${launcher} ]`, `node ${launcher}`]] : []),
  ];
  const branches = candidates.map(([isThere, program]) => `${isThere}; then ${program} check --staged; `).join('elif ');
  return `if ${branches}else echo "vigia is not installed, so this commit was not checked" >&2; fi`;
}

function managerOf(repo: Repo): { manager: Manager; mark: string } | undefined {
  const candidates = MANAGERS.flatMap((manager) => manager.marks.map((mark) => ({ manager, mark })));
  return candidates.find(({ mark }) => exists(join(repo.root, mark)));
}

/** The file that git runs before a commit, `core.hooksPath` considered. */
async function hookFile(repo: Repo): Promise<string> {
  return resolve(repo.root, (await git(repo, ['rev-parse', '--git-path', 'hooks/pre-commit'])).trim());
}

function inScript(repo: Repo, path: string, command: string): Plan {
  const before = readIn(repo, path);
  if (before !== undefined && CALLS_CHECK.test(before)) return {};
  const text = before ?? '#!/bin/sh\n';
  if (!SHELL_SCRIPT.test(text)) throw byHand(path, 'is no shell script');
  // At the top, since a script may end in `exec` or `exit`; but below old husky's preamble, which runs it twice.
  const [preamble = ''] = /^(#!.*\n?)?(\s*\. .*husky\.sh.*\n?)?/.exec(text) ?? [];
  const after = insertLines(text, preamble.length, [`${command} || exit`]);
  const mode = statOf(resolve(repo.root, path))?.mode ?? 0o755;
  const isOff = !(mode & 0o100) && !path.startsWith('.husky/') && process.platform !== 'win32';
  const advice = isOff ? `git skips ${path} until it is executable: chmod +x ${path}` : undefined;
  return { write: { path, before, after, executable: true }, advice };
}

async function inYaml(repo: Repo, path: string, keys: string[], addition: object): Promise<Plan> {
  const before = readIn(repo, path) ?? '';
  if (CALLS_CHECK.test(before)) return {};
  const after = /\.ya?ml$/.test(path) && (await import('./yaml-text.ts')).withYaml(before, keys, addition);
  if (!after) throw byHand(path, 'has a form that Vigía cannot safely add to');
  return { write: { path, before, after } };
}

function byHand(path: string, why: string): UserError {
  return new UserError(`${path} ${why}; make it run \`vigia check --staged\` before a commit, then migrate again`);
}
