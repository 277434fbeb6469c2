import * as fs from 'node:fs';
import { dirname, resolve } from 'node:path';
import { messageOf, UserError } from '../core/errors.ts';
import { statOf } from './files.ts';

/** The exact text of a person's file, BOM and line ends included, for editing. Nothing if there is no such file. */
export function readUserFile(path: string, name = path): string | undefined {
  if (!fs.existsSync(path)) return undefined;
  if (!fs.statSync(path).isFile()) throw new UserError(`${name} is not a regular file`);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(fs.readFileSync(path));
  } catch (error) {
    if (error instanceof TypeError) throw new UserError(`${name} is not UTF-8 text; save it as UTF-8`);
    throw new UserError(`cannot read ${name}: ${messageOf(error)}`);
  }
}

/** Replaces a person's file in one step. It keeps its mode, and a link stays a link, as dotfiles often are. */
export function writeUserFile(path: string, text: string, name = path): void {
  const target = targetOf(path);
  const draft = `${target}.vigia-${process.hrtime.bigint()}.tmp`;
  const mode = statOf(target)?.mode;
  try {
    if (mode !== undefined) fs.accessSync(target, fs.constants.W_OK);
    fs.mkdirSync(dirname(target), { recursive: true });
    fs.writeFileSync(draft, text, { flag: 'wx', mode });
    if (mode !== undefined) fs.chmodSync(draft, mode);
    fs.renameSync(draft, target);
  } catch (error) {
    if (statOf(draft)) fs.unlinkSync(draft);
    throw new UserError(`cannot write ${name}: ${messageOf(error)}`);
  }
}

function targetOf(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync(path);
  return statOf(path)?.isSymbolicLink() ? resolve(dirname(path), fs.readlinkSync(path)) : path;
}
