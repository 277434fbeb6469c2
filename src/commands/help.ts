import { closest, distance } from 'fastest-levenshtein';
import type { Command } from '../cli/command.ts';
import { paint } from '../cli/terminal.ts';
import { UserError } from '../core/errors.ts';

export type Topic = Omit<Command, 'run'> & Partial<Command>;

/** The launcher runs the hook from a bundle of its own, so only its description is here. */
export const hook: Topic = {
  name: 'hook',
  summary: 'Answer one event of a coding agent; `init` installs it',
  usage: `vigia hook [--client NAME]

Reads the event on stdin and writes the client's reply, if any, on stdout. Always exits 0.
VIGIA_OFF=1 turns it off.`,
};

export function overview(groups: Record<string, readonly Topic[]>): string[] {
  return [
    'Vigía tells a coding agent, on the very edit, when it weakens a test, leaves a stub or breaks a file.',
    '',
    'Usage: vigia COMMAND [OPTION…]',
    ...Object.entries(groups).flatMap(([title, topics]) => [
      '',
      paint('bold', title),
      ...topics.map(({ name, summary }) => `  ${name.padEnd(11)} ${summary}`),
    ]),
    '',
    '`vigia COMMAND --help` gives the options; `vigia --version` the version.',
  ];
}

export function unknownCommand(name: string, topics: readonly Topic[]): UserError {
  const nearest = closest(
    name,
    topics.map((topic) => topic.name),
  );
  const hint = distance(name, nearest) <= 2 ? `did you mean '${nearest}'?` : 'see vigia --help';
  return new UserError(`unknown ${name.startsWith('-') ? 'option' : 'command'} '${name}'; ${hint}`);
}
