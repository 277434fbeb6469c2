import { version } from '../../package.json';
import { print } from '../cli/terminal.ts';
import { check } from '../commands/check.ts';
import { explainCommands } from '../commands/explain/commands.ts';
import { hook, overview, type Topic, unknownCommand } from '../commands/help.ts';
import { list } from '../commands/list.ts';
import { replay } from '../commands/replay.ts';
import { stats } from '../commands/stats.ts';
import { contractCommands } from '../contract/commands.ts';
import { messageOf } from '../core/errors.ts';
import { oneLine } from '../core/text.ts';
import { runHelper } from '../engine/helper.ts';
import { HELPER } from '../engine/processes.ts';
import { observerCommands } from '../observer/commands.ts';
import { review } from '../review/command.ts';
import { setupCommands } from '../setup/commands.ts';
import { verify } from '../verify/command.ts';

const GROUPS: Record<string, readonly Topic[]> = {
  'Set up': [...setupCommands, hook],
  Findings: [review, list, check, verify, replay, ...explainCommands, stats],
  Observer: observerCommands,
  Contract: contractCommands,
};

async function main(words: string[]): Promise<number> {
  const [name, ...args] = words.filter(
    (word, index) => word !== '--help' && word !== '-h' && (word !== 'help' || index > 0),
  );
  if (name === HELPER && process.send) return runHelper();
  const wantsHelp = args.length + 1 < words.length;
  const commands = Object.values(GROUPS).flat();
  const command = commands.find((candidate) => candidate.name === name);

  if (name === undefined) print(...overview(GROUPS));
  else if (name === '--version' || name === '-v') print(version);
  else if (!command) throw unknownCommand(name, commands);
  else if (wantsHelp || !command.run) print(`${command.summary}.`, '', command.usage);
  else return command.run(args);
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
