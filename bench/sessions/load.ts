import { join } from 'node:path';
import { lazy } from '../../src/core/lazy.ts';
import { cached, hashOfFiles } from './cache.ts';
import { type Half, listSessions, readBlob, readHistory } from './mirror.ts';
import { prepare, type Session } from './prepare.ts';
import { readTranscript } from './transcript.ts';

const METHOD = hashOfFiles(
  ['mirror', 'transcript', 'commands', 'prepare'].map((name) => join(import.meta.dirname, `${name}.ts`)),
);

export interface StoredSession {
  id: string;
  /** Changes with the transcript, and with the way that it is prepared. */
  key: string;
  load(): Session;
}

/** The sessions of one half, in the order of their ids, which is as good as random. */
export function sessionsOf(mirrors: string[], half: Half): StoredSession[] {
  const all = mirrors.flatMap((mirror) => {
    const history = lazy(() => readHistory(mirror));
    return listSessions(mirror, half).map(({ id, blob }) => {
      const key = `${id}-${blob.slice(0, 12)}-${METHOD}`;
      const make = () => prepare(id, readTranscript(readBlob(mirror, blob)), history());
      return { id, key, load: () => ({ ...cached(key, make), mirror }) };
    });
  });
  return all.sort((a, b) => a.id.localeCompare(b.id));
}
