import type { HookEvent } from '../core/event.ts';

export type Fields = Readonly<Record<string, unknown>>;

/** An object's fields. Anything else has none, so a payload of any shape can be read without a check. */
export function fieldsOf(value: unknown): Fields {
  return typeof value === 'object' && value !== null ? (value as Fields) : {};
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

/** The fields that every client spells alike. */
export function originOf(payload: Fields): Pick<HookEvent, 'session' | 'agent' | 'cwd'> {
  return {
    session: textOf(payload.session_id) ?? 'unnamed',
    agent: textOf(payload.agent_id),
    cwd: textOf(payload.cwd) ?? '.',
  };
}

/** A reply as JSON, or nothing at all where it has no field. */
export function replyText(fields: Fields): string {
  const text = JSON.stringify(fields);
  return text === '{}' ? '' : `${text}\n`;
}
