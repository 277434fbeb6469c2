import { type Command, parse } from '../../cli/command.ts';
import { print } from '../../cli/terminal.ts';
import { CONFIG_FILE } from '../../core/policy.ts';
import { workTree } from '../../engine/whole-change.ts';
import { currentRepo } from '../../workspace/repo.ts';
import { currentConfig } from '../files/config-file.ts';
import { syncToolchain, toolchainDrift } from '../files/toolchain.ts';

const IN_STEP = `The client's files agree with ${CONFIG_FILE}.`;

export const sync: Command = {
  summary: "Write the declared toolchain into the client's committed files",
  usage: `vigia sync [--check]

  --check   Write nothing, and exit 1 where the files differ from the declaration`,

  async run(args) {
    const { values } = parse(args, { check: { type: 'boolean' } });
    const repo = currentRepo();
    const { toolchain } = await currentConfig(repo);
    if (!toolchain) {
      print(`Nothing to sync: ${CONFIG_FILE} declares no "toolchain".`);
      return 0;
    }
    const lines = values.check ? await toolchainDrift(toolchain, workTree(repo)) : syncToolchain(repo, toolchain);
    const next = values.check
      ? 'Run `vigia sync`.'
      : 'Declared is not installed: `vigia doctor` says what this machine lacks.';
    print(...lines, lines.length > 0 ? next : IN_STEP);
    return values.check && lines.length > 0 ? 1 : 0;
  },
};
