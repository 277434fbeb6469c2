// What a recorded command did to the files, as far as its text shows. It is only read.
import { posix } from 'node:path';
import { parse } from 'shell-quote';
import type { Command } from './transcript.ts';

const MOVES_THE_TREE =
  /\bgit (-C \S+ )?(checkout|switch|merge|rebase|pull|stash|reset|restore|cherry-pick|revert)(?![\w-])/;
const FORMATS = /\b(gofmt|goimports|fmt|format|prettier|lint:fix|tidy)\b(?![.=])|--fix\b|--write\b/;
const WRITES = /\b(sed|perl) .*-\w*i|\b(cp|mv|tee|python3?|patch)\b|(?<![2=-])>/;

export function movesTheTree({ command }: Command): boolean {
  return MOVES_THE_TREE.test(command);
}

export function mayHaveWritten({ command }: Command, path: string): boolean {
  const edits = WRITES.test(command) && (command.includes(posix.basename(path)) || /\b(sed|perl) /.test(command));
  return edits || FORMATS.test(command);
}

export function commits({ command, output, failed }: Command): boolean {
  return /\bgit (-C \S+ )?commit\b/.test(command) && (!failed || /^\[\S+ [\da-f]{7,}\]/m.test(output));
}

/** A file or folder that was moved, or with no `to`, removed. Paths are absolute. */
export interface Move {
  from: string;
  to?: string;
}

export function movesOf({ command, failed }: Command, cwd: string): Move[] {
  // The lines of a here-document are not commands.
  if (failed || command.includes('<<') || !/\b(rm|mv) /.test(command)) return [];
  const moves: Move[] = [];
  let folder = cwd;
  for (const words of simpleCommands(command)) {
    const [program, ...rest] = words[0] === 'git' ? words.slice(1) : words;
    const paths = rest.filter((word) => !word.startsWith('-')).map((word) => posix.resolve(folder, word));
    if (program === 'cd') folder = paths[0] ?? '/';
    if (program === 'rm' && !rest.includes('--cached')) moves.push(...paths.map((from) => ({ from })));
    if (program === 'mv') moves.push(...paths.slice(0, -1).map((from) => ({ from, to: paths.at(-1) })));
  }
  return moves;
}

function simpleCommands(command: string): string[][] {
  const all: string[][] = [[]];
  // A variable becomes a name that no file has.
  for (const token of parse(command.replaceAll('\\\n', ' ').replaceAll('\n', ';').replaceAll('${', '{'), () => '/?')) {
    if (typeof token === 'string') all.at(-1)?.push(token);
    else all.push([]);
  }
  return all;
}
