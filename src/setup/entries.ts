import { isDeepStrictEqual } from 'node:util';
import type { Trigger } from '../clients/client.ts';
import { type Fields, fieldsOf } from '../clients/payload.ts';
import { UserError } from '../core/errors.ts';
import type { JsonFile } from '../workspace/json-file.ts';
import type { Place } from './places.ts';
import { type CommandFor, hookArguments, isOwn } from './shell-command.ts';

/** One of Vigía's handlers in a settings file. */
export interface Entry {
  event: string;
  matcher: unknown;
  handler: Fields;
  command: string;
  /** Its place: `hooks[event][group].hooks[index]`. */
  group: number;
  index: number;
}

export function ownEntries(settings: JsonFile): Entry[] {
  return Object.entries(fieldsOf(settings.get(['hooks']))).flatMap(([event, groups]) =>
    objectsIn(groups).flatMap(({ matcher, hooks }, group) =>
      objectsIn(hooks).flatMap((handler, index) =>
        isOwn(handler.command, 'hook') ? [{ event, matcher, handler, command: handler.command, group, index }] : [],
      ),
    ),
  );
}

/** Leaves exactly these entries of Vigía's in the file. One that is already right is not touched. */
export function setEntries(
  settings: JsonFile,
  place: Place,
  triggers: readonly Trigger[],
  commandFor: CommandFor,
): void {
  refuseOtherShapes(settings, place, triggers);
  const { client } = place;
  const stale = new Set(ownEntries(settings));
  for (const { event, matcher, edits } of triggers) {
    const handler = { type: 'command', command: commandFor(hookArguments(client), edits), timeout: client.timeout };
    const right = [...stale].find(
      (entry) => entry.event === event && entry.matcher === matcher && isDeepStrictEqual({ ...entry.handler }, handler),
    );
    // Added before the stale ones go, so that an event keeps its position in the file.
    if (right) stale.delete(right);
    else settings.append(['hooks', event], { matcher, hooks: [handler] });
  }
  removeEntries(settings, [...stale]);
}

/** Also removes the lists and objects that are left empty. */
export function removeEntries(settings: JsonFile, entries: readonly Entry[]): void {
  const isEmpty = (path: (string | number)[]) => Object.keys(fieldsOf(settings.get(path))).length === 0;
  for (const { event, group, index } of entries.toReversed()) {
    settings.remove(['hooks', event, group, 'hooks', index]);
    if (isEmpty(['hooks', event, group, 'hooks'])) settings.remove(['hooks', event, group]);
    if (isEmpty(['hooks', event])) settings.remove(['hooks', event]);
    if (isEmpty(['hooks'])) settings.remove(['hooks']);
  }
}

/** Whether the client runs this entry for a tool, in time for its reply to count. */
export function covers({ matcher, handler }: Entry, tool: string | undefined): boolean {
  if (handler.type !== 'command' || handler.async || handler.if) return false;
  if (matcher === undefined || matcher === '' || matcher === '*') return true;
  if (typeof matcher !== 'string' || tool === undefined) return false;
  if (/^[\w|, ]+$/.test(matcher)) return matcher.split(/[|, ]+/).includes(tool);
  try {
    return new RegExp(matcher).test(tool);
  } catch {
    return false;
  }
}

function refuseOtherShapes(settings: JsonFile, { name }: Place, triggers: readonly Trigger[]): void {
  const hooks = settings.get(['hooks']) ?? {};
  if (typeof hooks !== 'object' || Array.isArray(hooks)) throw new UserError(`${name}: "hooks" must be an object`);
  const misshapen = triggers.find(({ event }) => !Array.isArray(fieldsOf(hooks)[event] ?? []));
  if (misshapen) throw new UserError(`${name}: "hooks.${misshapen.event}" must be a list`);
}

function objectsIn(list: unknown): Fields[] {
  return Array.isArray(list) ? list.map(fieldsOf) : [];
}
