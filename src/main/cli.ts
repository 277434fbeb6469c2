import { version } from '../../package.json';
import { check } from '../app/check.ts';
import { contractCommands } from '../app/contract/commands.ts';
import { explainCommands } from '../app/explain/commands.ts';
import { list } from '../app/list.ts';
import { observerCommands } from '../app/observer/commands.ts';
import { replay } from '../app/replay.ts';
import { setupCommands } from '../app/setup/commands.ts';
import { stats } from '../app/stats.ts';
import { print } from '../app/terminal.ts';
import { messageOf, UserError } from '../core/errors.ts';
import { oneLine } from '../core/text.ts';

const COMMANDS = [
  ...setupCommands,
  list,
  check,
  replay,
  stats,
  ...explainCommands,
  ...observerCommands,
  ...contractCommands,
];

async function main([name = '--help', ...args]: string[]): Promise<number> {
  const isHelp = (word: string) => word === '--help' || word === '-h';
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (command && !args.some(isHelp)) return command.run(args);
  if (command) print(`${command.summary}.`, '', command.usage);
  else if (name === '--version' || name === '-v') print(version);
  else if (isHelp(name)) print(...COMMANDS.map(({ name, summary }) => `  ${name.padEnd(11)} ${summary}`));
  else throw new UserError(`unknown command '${name}'; see vigia --help`);
  return 0;
}

// The reader has left, as `head` does.
process.stdout.on('error', () => process.exit());

main(process.argv.slice(2)).then(
  (code) => {
    process.exitCode = code;
  },
  (error) => {
    process.stderr.write(`vigia: ${messageOf(error).trim().split('\n').map(oneLine).join('\n')}\n`);
    process.exitCode = 2;
  },
);
