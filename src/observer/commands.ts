import { type Command, parse } from '../cli/command.ts';

export const drift: Command = {
  summary: 'Show where the work left what you asked for',
  usage: `vigia drift [--all] [--sentence] [--format text|json]
vigia drift --watch
vigia drift tag ID justified|drifted|WORDS…
vigia drift clear [ID…] [--all]
vigia drift forget
vigia drift backfill FILE
vigia drift off|on

  --all        Every flag of every session, not only the latest's open ones
  --sentence   Add a generated sentence to each flag
  --watch      Show the status line's mark in this terminal until Ctrl-C

  tag          Record what you make of a flag. A tagged flag is kept
  clear        Dismiss flags without a tag
  forget       Erase all that the observer has stored, tags included
  backfill     Read a past session from one of Claude Code's transcripts
  off, on      Stop or resume recording, for you alone and in every repository`,

  run: async (args) => (await import('./views/drift.ts')).runDrift(args),
};

export const statusline: Command = {
  summary: 'Print the drift mark and the count of open errors, for a status line',
  usage: `vigia statusline

Reads Claude Code's status line payload on stdin. Without one, it is about the
latest session of this repository. With nothing to show it prints nothing.`,

  // Without arguments the launcher runs it from a bundle of its own, so only a wrong one arrives here.
  async run(args) {
    parse(args, {});
    return 0;
  },
};
