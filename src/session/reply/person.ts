import type { HookEvent } from '../../core/event.ts';
import { clip, oneLine, plural } from '../../core/text.ts';
import type { OpenFinding } from '../../protocol/delta.ts';
import { doubtAbout } from '../runs/claims-of-success.ts';
import { openFindings, type Session } from '../state.ts';

const MAX_LINE = 400;

/** Things of one kind that a turn leaves behind. */
interface Leftovers {
  label: string;
  items: { key: string; text: string }[];
}

/** A loosened guard at once, and at a turn's end what the agent left behind. Each is said once. */
export function newsForPerson(session: Session, event: HookEvent, audible: readonly OpenFinding[]) {
  const knew = new Set(session.personKnows);
  const loosened = session.guardOff.filter(({ fingerprint }) => !knew.has(fingerprint));
  const notices = loosened.map(({ file, message }) => `the agent changed ${file}: ${message}`);
  const leftovers = leftoversOf(session, audible);
  if (event.kind === 'stop') {
    const doubt = event.idle && event.reply && doubtAbout(event.reply, session.runs);
    if (doubt) notices.push(doubt);
    for (const { label, items } of leftovers) {
      const first = items.find(({ key }) => !knew.has(key));
      if (first) notices.push(`${label}: ${first.text}`);
    }
  }
  const keys = leftovers.flatMap(({ items }) => items.map(({ key }) => key));
  const personKnows = [
    ...session.guardOff.map(({ fingerprint }) => fingerprint),
    ...keys.filter((key) => event.kind === 'stop' || knew.has(key)),
  ];
  return { personKnows, notices };
}

function leftoversOf(session: Session, audible: readonly OpenFinding[]): Leftovers[] {
  const itemOf = ({ fingerprint, file, line, message }: OpenFinding) => ({
    key: fingerprint,
    text: `${file}:${line} ${message}`,
  });
  const errors = audible.filter(({ severity }) => severity === 'error');
  const untold = openFindings(session).filter(
    ({ tell, severity, fingerprint }) =>
      tell === 'lasted' && severity !== 'review' && !session.released.includes(fingerprint),
  );
  const unchecked = session.files.filter(({ unknown, due }) => unknown || due === 'changed');
  return [
    { label: `${plural(errors.length, 'error')} left open (vigia list)`, items: errors.map(itemOf) },
    {
      label: `${plural(untold.length, 'finding')} that the agent has not heard (vigia list)`,
      items: untold.map(itemOf),
    },
    {
      label: `${plural(unchecked.length, 'file')} could not be checked`,
      items: unchecked.map(({ path, unknown }) => ({ key: path, text: `${path} (${unknown ?? 'out of time'})` })),
    },
  ];
}

export function lineForPerson(notices: readonly string[]): string | undefined {
  return notices.length > 0 ? `[vigia] ${clip(oneLine(notices.join('; ')), MAX_LINE)}` : undefined;
}
