import { readFileSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { UserError } from '../core/errors.ts';
import { readUserFile, writeUserFile } from '../workspace/user-file.ts';
import { noteIfCreated } from './created.ts';
import type { Place } from './places.ts';

/** The module that runs the hooks for a client that has none of its own. */
export interface ClientPlugin {
  path: string;
  name: string;
  /** `foreign`: a file of that name that Vigía did not write. */
  state: 'missing' | 'own' | 'foreign';
  /** Returns whether there was anything to write. */
  save(): boolean;
}

const SIGNATURE = '// Written by `vigia init';

export function clientPluginOf({ client, ...settings }: Place): ClientPlugin | undefined {
  if (!client.plugin) return undefined;
  const path = join(dirname(settings.path), client.plugin);
  const name = posix.join(dirname(settings.name), client.plugin);
  const text = readUserFile(path, name);
  const ownOrForeign = text?.includes(SIGNATURE) ? 'own' : 'foreign';
  const state = text === undefined ? 'missing' : ownOrForeign;
  return {
    path,
    name,
    state,
    save() {
      if (state === 'foreign') throw new UserError(`${name} was not written by Vigía; give it another name`);
      const source = readFileSync(join(__dirname, `${client.name}-plugin.ts`), 'utf8');
      if (source !== text) noteIfCreated(path, () => writeUserFile(path, source, name));
      return source !== text;
    },
  };
}
