import { isDeepStrictEqual } from 'node:util';
import type { Trigger } from '../clients/client.ts';
import { type Fields, fieldsOf } from '../clients/payload.ts';
import { UserError } from '../core/errors.ts';
import type { JsonFile } from '../workspace/json-file.ts';
import { type CommandFor, isOwn } from './hook-command.ts';
import type { Place } from './places.ts';

/** One of Vigía's handlers in a settings file. */
export interface Entry {
  event: string;
  matcher: unknown;
  handler: Fields;
  command: string;
  /** Its place: `hooks[event][group].hooks[index]`, or with no index `hooks[event][group]`. */
  group: number;
  index?: number;
}

export function ownEntries({ client }: Place, settings: JsonFile): Entry[] {
  const handlersIn = (group: Fields): { handler: Fields; index?: number }[] =>
    client.flatSettings ? [{ handler: group }] : objectsIn(group.hooks).map((handler, index) => ({ handler, index }));
  return Object.entries(fieldsOf(settings.get(['hooks']))).flatMap(([event, groups]) =>
    objectsIn(groups).flatMap((fields, group) =>
      handlersIn(fields).flatMap(({ handler, index }) =>
        isOwn(handler.command, 'hook')
          ? [{ event, matcher: fields.matcher, handler, command: handler.command, group, index }]
          : [],
      ),
    ),
  );
}

/** Leaves exactly these entries of Vigía's in the file. One that is already right is not touched. */
export function setEntries(settings: JsonFile, place: Place, triggers: readonly Trigger[], commandFor: CommandFor) {
  refuseOtherShapes(settings, place, triggers);
  const { flatSettings, timeout } = place.client;
  if (flatSettings && settings.get(['version']) === undefined) settings.set(['version'], flatSettings.version);
  const stale = new Set(ownEntries(place, settings));
  for (const { event, matcher, occasion } of triggers) {
    const handler = {
      type: 'command',
      command: commandFor(occasion),
      timeout,
      ...(flatSettings && matcher && { matcher }),
    };
    const right = [...stale].find(
      (entry) => entry.event === event && entry.matcher === matcher && isDeepStrictEqual({ ...entry.handler }, handler),
    );
    // Added before the stale ones go, so that an event keeps its position in the file.
    if (right) stale.delete(right);
    else settings.append(['hooks', event], flatSettings ? handler : { matcher, hooks: [handler] });
  }
  removeEntries(settings, [...stale]);
}

/** Also removes the lists and objects that are left empty. */
export function removeEntries(settings: JsonFile, entries: readonly Entry[]): void {
  const isEmpty = (path: (string | number)[]) => Object.keys(fieldsOf(settings.get(path))).length === 0;
  for (const { event, group, index } of entries.toReversed()) {
    if (index !== undefined) settings.remove(['hooks', event, group, 'hooks', index]);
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
