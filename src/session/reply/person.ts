import type { HookEvent } from '../../core/event.ts';
import { clip, oneLine, plural } from '../../core/text.ts';
import { openFindings, type Session } from '../state.ts';

const MAX_LINE = 400;

/** A loosened guard at once, and at a turn's end what the agent left open. Each is said once. */
export function newsForPerson(session: Session, event: HookEvent): { session: Session; notices: string[] } {
  const errors = openFindings(session).filter(({ severity }) => severity === 'error');
  const unchecked = session.files.filter(({ unknown, due }) => unknown || due === 'changed');
  const knew = new Set(session.personKnows);
  const isStop = event.kind === 'stop';

  const loosened = session.guardOff.filter(({ fingerprint }) => !knew.has(fingerprint));
  const notices = loosened.map(({ file, message }) => `the agent changed ${file}: ${message}`);
  const error = isStop && errors.find(({ fingerprint }) => !knew.has(fingerprint));
  if (error) {
    notices.push(
      `${plural(errors.length, 'error')} left open (vigia list): ${error.file}:${error.line} ${error.message}`,
    );
  }
  const file = isStop && unchecked.find(({ path }) => !knew.has(path));
  if (file) {
    notices.push(
      `${plural(unchecked.length, 'file')} could not be checked: ${file.path} (${file.unknown ?? 'out of time'})`,
    );
  }

  const leftOpen = [...errors.map(({ fingerprint }) => fingerprint), ...unchecked.map(({ path }) => path)];
  const personKnows = [
    ...session.guardOff.map(({ fingerprint }) => fingerprint),
    ...leftOpen.filter((key) => isStop || knew.has(key)),
  ];
  return { session: { ...session, personKnows }, notices };
}

export function lineForPerson(notices: readonly string[]): string | undefined {
  return notices.length > 0 ? `[vigia] ${clip(oneLine(notices.join('; ')), MAX_LINE)}` : undefined;
}
