import { mkdirSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { UserError } from '../core/errors.ts';
import { removeOwn, statOf, writeOwn } from './files.ts';

// What Vigía keeps for one person, outside every project. A setting is an empty file, which costs the hook no read.

const OBSERVER_OFF = 'observer-off';
const NOTICE_GIVEN = 'storage-notice-given';

export const STORAGE_NOTICE =
  'your prompts and the changes that follow are kept on this machine for 14 days, for `vigia drift`. ' +
  'To keep none, run `vigia drift off` or set VIGIA_OBSERVER=off';

export function stateFolder(): string {
  const { XDG_STATE_HOME, LOCALAPPDATA, HOME } = process.env;
  const usual = process.platform === 'win32' ? LOCALAPPDATA : HOME && join(HOME, '.local/state');
  const parent = XDG_STATE_HOME && isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : usual;
  if (!parent) throw new UserError('there is no folder for your records; set HOME or XDG_STATE_HOME');
  return join(parent, 'vigia');
}

/** Whether this person has turned the observer off, for all their repositories. */
export function isObserverOff(): boolean {
  return /^(off|0|false)$/i.test(process.env.VIGIA_OBSERVER ?? '') || isSet(OBSERVER_OFF);
}

export function setObserverOff(isOff: boolean): void {
  if (isOff) set(OBSERVER_OFF);
  else removeOwn(join(stateFolder(), OBSERVER_OFF));
}

export function isStorageNoticeGiven(): boolean {
  return isSet(NOTICE_GIVEN);
}

export function markStorageNoticeGiven(): void {
  set(NOTICE_GIVEN);
}

function isSet(name: string): boolean {
  return statOf(join(stateFolder(), name)) !== undefined;
}

function set(name: string): void {
  mkdirSync(stateFolder(), { recursive: true, mode: 0o700 });
  writeOwn(join(stateFolder(), name), '');
}
