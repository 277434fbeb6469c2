import { closest, distance } from 'fastest-levenshtein';
import type { Command } from '../cli/command.ts';
import { paint } from '../cli/terminal.ts';
import { UserError } from '../core/errors.ts';

export type Topic = Omit<Command, 'run'> & Partial<Command>;

/** The launcher runs the hook from a bundle of its own, so only its description is here. */
export const hook: Topic = {
  summary: 'Answer one event of a coding agent; `init` installs it',
  usage: `vigia hook [--client NAME]

Reads the event on stdin and writes the client's reply, if any, on stdout. Always exits 0.
VIGIA_OFF=1 turns it off.`,
};

export async function overview(groups: Record<string, Record<string, () => Promise<Topic>>>): Promise<string[]> {
  const lines: string[] = [];
  for (const [title, topics] of Object.entries(groups)) {
    lines.push('', paint('bold', title));
    for (const [name, load] of Object.entries(topics)) lines.push(`  ${name.padEnd(11)} ${(await load()).summary}`);
  }
  return [
    'Vigía tells a coding agent, on the very edit, when it weakens a test, leaves a stub or breaks a file.',
    '',
    'Usage: vigia COMMAND [OPTION…]',
    ...lines,
    '',
    '`vigia COMMAND --help` gives the options; `vigia --version` the version.',
  ];
}

export function unknownCommand(name: string, known: readonly string[]): UserError {
  const nearest = closest(name, known);
  const hint = distance(name, nearest) <= 2 ? `did you mean '${nearest}'?` : 'see vigia --help';
  return new UserError(`unknown ${name.startsWith('-') ? 'option' : 'command'} '${name}'; ${hint}`);
}
