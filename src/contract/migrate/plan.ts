import { chmodSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Repo } from '../../workspace/repo.ts';
import { readUserFile, writeUserFile } from '../../workspace/user-file.ts';

/** What a step would do. Working that out changes nothing, so a step that cannot be done leaves no trace. */
export interface Plan {
  write?: { path: string; before: string | undefined; after: string; executable?: boolean };
  /** What is left for the person to do. */
  advice?: string;
}

export function readIn(repo: Repo, path: string): string | undefined {
  return readUserFile(resolve(repo.root, path), path);
}

export function carryOut(repo: Repo, { write }: Plan): void {
  if (!write) return;
  const target = resolve(repo.root, write.path);
  writeUserFile(target, write.after, write.path);
  if (write.executable && write.before === undefined) chmodSync(target, 0o755);
}

/** Adds whole lines at an offset, with the line ends that the text has. */
export function insertLines(text: string, offset: number, lines: readonly string[]): string {
  const end = text.includes('\r\n') ? '\r\n' : '\n';
  const head = text.slice(0, offset);
  const isOpen = head !== '' && !head.endsWith('\n');
  return `${head}${isOpen ? end : ''}${lines.join(end)}${end}${text.slice(offset)}`;
}
