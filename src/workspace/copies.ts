import { redact } from '../core/secrets.ts';
import type { Copies, Disk, TextStore } from '../session/ports.ts';

/** An event that finds more of other people's text than this keeps no copy of the rest. */
const MAX_CHARACTERS = 64 * 2 ** 20;

export function openCopies(texts: TextStore, disk: Disk): Copies {
  let room = MAX_CHARACTERS;
  return {
    save(text) {
      room -= text.length;
      return room < 0 ? undefined : texts.save(redact(text));
    },

    load(name, path) {
      const copy = texts.load(name);
      const present = disk.textOf(path);
      const masked = copy && present && redact(present);
      if (!masked || masked === present) return copy;
      const lines = present.split('\n');
      const unmasked = new Map(masked.split('\n').map((line, index) => [line, lines[index]]));
      return copy
        .split('\n')
        .map((line) => unmasked.get(line) ?? line)
        .join('\n');
    },
  };
}
