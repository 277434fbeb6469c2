import type { HookEvent } from '../core/event.ts';
import { clip, oneLine, plural } from '../core/text.ts';
import { openFindings, type Session } from './state.ts';

const MAX_LINE = 400;

/** The one line for the person: a loosened guard at once, and at a turn's end what the agent left open. Each once. */
export function wordToPerson(session: Session, event: HookEvent, notices: readonly string[]): string | undefined {
  const errors = openFindings(session).filter(({ severity }) => severity === 'error');
  const unchecked = session.files.filter(({ unknown, pending }) => unknown || pending);
  const knew = new Set(session.personKnows);
  const isNew = (key: string) => !knew.has(key);

  const loosened = session.guardOff.filter(({ fingerprint }) => isNew(fingerprint));
  const parts = [...notices, ...loosened.map(({ file, message }) => `the agent changed ${file}: ${message}`)];
  const leftOpen = [...errors.map(({ fingerprint }) => fingerprint), ...unchecked.map(({ path }) => path)];
  const isStop = event.kind === 'stop';
  const [error] = errors.filter(({ fingerprint }) => isNew(fingerprint));
  const [file] = unchecked.filter(({ path }) => isNew(path));
  if (isStop && error) {
    parts.push(
      `${plural(errors.length, 'error')} left open (vigia list): ${error.file}:${error.line} ${error.message}`,
    );
  }
  if (isStop && file) {
    parts.push(
      `${plural(unchecked.length, 'file')} could not be checked: ${file.path} (${file.unknown ?? 'out of time'})`,
    );
  }

  session.personKnows = [
    ...session.guardOff.map(({ fingerprint }) => fingerprint),
    ...leftOpen.filter((key) => isStop || knew.has(key)),
  ];
  return parts.length > 0 ? `[vigia] ${clip(oneLine(parts.join('; ')), MAX_LINE)}` : undefined;
}
