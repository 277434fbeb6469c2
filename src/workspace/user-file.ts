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

/** Replaces the text of a person's file. It keeps its mode, its owner and its links, of which dotfiles often have some. */
export function writeUserFile(path: string, text: string, name = path): void {
  const target = targetOf(path);
  const draft = `${target}.vigia-${process.hrtime.bigint()}.tmp`;
  const old = statOf(target);
  try {
    if (old) fs.accessSync(target, fs.constants.W_OK);
    fs.mkdirSync(dirname(target), { recursive: true });
    // Written even where it will not be moved into place, so that a full disk is found before the file is touched.
    fs.writeFileSync(draft, text, { flag: 'wx', mode: old?.mode });
    if (old) fs.chmodSync(draft, old.mode);
    const { uid, gid } = fs.statSync(draft);
    if (old && (old.nlink > 1 || old.uid !== uid || old.gid !== gid)) fs.writeFileSync(target, text);
    else fs.renameSync(draft, target);
  } catch (error) {
    throw new UserError(`cannot write ${name}: ${messageOf(error)}`);
  } finally {
    if (statOf(draft)) fs.unlinkSync(draft);
  }
}

function targetOf(path: string): string {
  if (fs.existsSync(path)) return fs.realpathSync(path);
  return statOf(path)?.isSymbolicLink() ? resolve(dirname(path), fs.readlinkSync(path)) : path;
}
