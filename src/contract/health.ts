import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import quote from 'shell-quote/quote.js';
import which from 'which';
import { claude } from '../clients/claude.ts';
import { fieldsOf, textOf } from '../clients/payload.ts';
import { UserError } from '../core/errors.ts';
import { CONFIG_FILE, type Toolchain } from '../core/policy.ts';
import { workTree } from '../engine/whole-change.ts';
import { userPlace } from '../setup/places.ts';
import { readContent } from '../workspace/files.ts';
import { type Repo, realPath } from '../workspace/repo.ts';
import { parsedJson, toolchainDrift } from './files/toolchain.ts';
import { currentPolicy } from './load-policy.ts';
import { STEPS } from './migrate/steps.ts';

interface Problem {
  problem: string;
  fix: string;
}

/** What keeps the contract from holding on this machine. Runs nothing that the repository names. */
export async function contractProblems(repo: Repo): Promise<Problem[]> {
  try {
    const { toolchain, profile = STEPS.length } = (await currentPolicy(repo)).config;
    const drift = toolchain ? await toolchainDrift(toolchain, workTree(repo)) : [];
    return [
      ...(profile < STEPS.length
        ? [{ problem: `the profile is at step ${profile} of ${STEPS.length}`, fix: 'vigia migrate' }]
        : []),
      ...drift.map((problem) => ({ problem, fix: 'vigia sync' })),
      ...(toolchain ? [...clientProblems(repo, toolchain), ...programProblems(repo, toolchain)] : []),
    ];
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return error.message
      .split('\n')
      .map((problem) => ({ problem, fix: 'correct it: until then the hook runs without it' }));
  }
}

function clientProblems({ root }: Repo, { marketplaces, plugins, skills }: Toolchain): Problem[] {
  const home = dirname(userPlace(claude).path);
  const read = (name: string) => fieldsOf(parsedJson(readContent(realPath(join(home, 'plugins', name)))));
  const known = read('known_marketplaces.json');
  const installed = fieldsOf(read('installed_plugins.json').plugins);
  const foldersOf = (id: string) =>
    [installed[id]]
      .flat()
      .map(fieldsOf)
      .filter(({ projectPath = root }) => projectPath === root)
      .flatMap(({ installPath }) => textOf(installPath) ?? []);

  const hasSkill = (skill: string) => {
    const [name = '', plugin] = skill.split(':').reverse();
    const providers = Object.keys(installed).filter((id) => !plugin || id.startsWith(`${plugin}@`));
    const folders = [...(plugin ? [] : [join(root, '.claude'), home]), ...providers.flatMap(foldersOf)];
    return folders.some((folder) => existsSync(join(folder, 'skills', name, 'SKILL.md')));
  };

  return [
    ...Object.entries(marketplaces)
      .filter(([name]) => !known[name])
      .map(([name, { source }]) => ({
        problem: `the marketplace ${name} has not been added on this machine`,
        fix: `claude plugin marketplace add ${shown(textOf(source.repo ?? source.url ?? source.path) ?? name)}`,
      })),
    ...plugins
      .filter((id) => foldersOf(id).length === 0)
      .map((id) => ({
        problem: `the plugin ${id} is enabled but not installed`,
        fix: `claude plugin install ${id} --scope project`,
      })),
    ...skills
      .filter((skill) => !hasSkill(skill))
      .map((skill) => ({
        problem: `the skill ${skill} is missing`,
        fix: skill.includes(':') ? 'install or update the plugin that has it' : `add .claude/skills/${skill}/SKILL.md`,
      })),
  ];
}

function programProblems({ root }: Repo, { mcp, tools }: Toolchain): Problem[] {
  const isMissing = (program: string) =>
    !which.sync(program.includes('/') ? resolve(root, program) : program, { nothrow: true });
  const servers = Object.entries(mcp).flatMap(([name, server]) => {
    const command = textOf(server.command);
    const variables = new Set([...JSON.stringify(server).matchAll(/\$\{(\w+)\}/g)].map((match) => match[1] ?? ''));
    const problems = [...variables]
      .filter((variable) => !process.env[variable] && !variable.startsWith('CLAUDE_'))
      .map((variable) => ({
        problem: `the MCP server ${name} needs ${variable}, which is not set`,
        fix: `export ${variable}=…`,
      }));
    if (!command || command.includes('${') || command in tools || !isMissing(command)) return problems;
    const fix = `install it, and put the command that does so under toolchain.tools in ${CONFIG_FILE}`;
    return [...problems, { problem: `the MCP server ${name} needs ${command}, which is not on PATH`, fix }];
  });
  const missing = Object.entries(tools).filter(([program]) => isMissing(program));
  return [...servers, ...missing.map(([program, fix]) => ({ problem: `the tool ${program} is not on PATH`, fix }))];
}

/** For a command that the person will paste. */
function shown(word: string): string {
  return /^\.?[\w/][\w@:./-]*$/.test(word) ? word : quote([word]);
}
