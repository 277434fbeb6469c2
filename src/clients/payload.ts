import type { Happening, HookEvent } from '../core/event.ts';
import { normalize } from '../core/text.ts';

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

export function numberOf(value: unknown): number | undefined {
  return typeof value === 'number' ? value : undefined;
}

/** Text that may be empty, such as a command's output or a file. */
export function contentOf(value: unknown): string | undefined {
  return typeof value === 'string' ? normalize(value) : undefined;
}

/** A tool call that edits these paths: about to, or done, by the event's name. `before` is a single file's old text. */
export function editOf(payload: Fields, paths: readonly unknown[], before?: string | null): Happening | undefined {
  const name = textOf(payload.hook_event_name) ?? '';
  const edits = paths.flatMap((path) => textOf(path) ?? []).map((path) => ({ path, before }));
  if (edits.length === 0 || !name.includes('Tool')) return undefined;
  return { kind: /^(pre|before)/i.test(name) ? 'before-edit' : 'after-edit', edits };
}

/** The files that a patch in OpenAI's `apply_patch` format touches. A move names both ends. */
export function patchedPaths(patch: string): string[] {
  const headers = patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/gm);
  return [...new Set([...headers].map(([, path = '']) => path.trim()))];
}

/** A reply as JSON, or nothing at all where it has no field. */
export function replyText(fields: Fields): string {
  const text = JSON.stringify(fields);
  return text === '{}' ? '' : `${text}\n`;
}
