import { closeSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { sampledHash } from '../core/text.ts';
import type { TextStore } from '../session/ports.ts';
import { appendOwn } from './files.ts';

/** Appends texts to one file of a folder. A text's name says where it is, so any store of the folder can load it. */
export function openTextStore(folder: string, file: string): TextStore {
  return {
    save(text) {
      try {
        const bytes = Buffer.from(text);
        return [file, appendOwn(join(folder, file), bytes), bytes.length, sampledHash(text)].join(' ');
      } catch {
        return undefined;
      }
    },

    load(name) {
      const [holder = '', offset, length, digest] = name.split(' ');
      try {
        const text = readPart(join(folder, holder), Number(offset), Number(length)).toString();
        return sampledHash(text) === digest ? text : undefined;
      } catch {
        return undefined;
      }
    },
  };
}

/** Loads what another store has, and adds nothing to it. */
export function inMemory(stored?: TextStore): TextStore {
  const texts: string[] = [];
  return { save: (text) => String(texts.push(text)), load: (name) => texts[Number(name) - 1] ?? stored?.load(name) };
}

function readPart(path: string, offset: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const file = openSync(path, 'r');
  try {
    readSync(file, bytes, 0, length, offset);
    return bytes;
  } finally {
    closeSync(file);
  }
}
