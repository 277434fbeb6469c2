import { version } from '../../package.json';
import { print } from '../cli/terminal.ts';
import type { Topic } from '../commands/help.ts';
import { messageOf } from '../core/errors.ts';
import { oneLine } from '../core/text.ts';

const help = () => import('../commands/help.ts');

/** As `--help` lists them. A run loads only its own. */
const GROUPS: Record<string, Record<string, () => Promise<Topic>>> = {
  'Set up': {
    init: async () => (await import('../setup/init.ts')).init,
    uninstall: async () => (await import('../setup/uninstall.ts')).uninstall,
    doctor: async () => (await import('../setup/doctor.ts')).doctor,
    hook: async () => (await help()).hook,
  },
  Findings: {
    review: async () => (await import('../review/command.ts')).review,
    list: async () => (await import('../commands/list.ts')).list,
    check: async () => (await import('../commands/check.ts')).check,
    verify: async () => (await import('../verify/command.ts')).verify,
    replay: async () => (await import('../commands/replay.ts')).replay,
    explain: async () => (await import('../commands/explain/command.ts')).explain,
    stats: async () => (await import('../commands/stats.ts')).stats,
  },
  Observer: {
    drift: async () => (await import('../observer/commands.ts')).drift,
    statusline: async () => (await import('../observer/commands.ts')).statusline,
  },
  Contract: {
    task: async () => (await import('../contract/commands/task.ts')).task,
    approve: async () => (await import('../contract/commands/approve.ts')).approve,
    waive: async () => (await import('../contract/commands/waive.ts')).waive,
    sync: async () => (await import('../contract/commands/sync.ts')).sync,
    migrate: async () => (await import('../contract/commands/migrate.ts')).migrate,
  },
};

async function main(words: string[]): Promise<number> {
  const [name, ...args] = words.filter(
    (word, index) => word !== '--help' && word !== '-h' && (word !== 'help' || index > 0),
  );
  // Only a process that another has forked has `send`.
  if (name === '--helper' && process.send) return (await import('../engine/helper.ts')).runHelper();
  const wantsHelp = args.length + 1 < words.length;
  const commands = new Map(Object.values(GROUPS).flatMap((group) => Object.entries(group)));
  const command = await commands.get(name ?? '')?.();

  if (name === undefined) print(...(await (await help()).overview(GROUPS)));
  else if (name === '--version' || name === '-v') print(version);
  else if (!command) throw (await help()).unknownCommand(name, [...commands.keys()]);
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
