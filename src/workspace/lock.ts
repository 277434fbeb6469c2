import { unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureFolder, readOwn, removeOwn, setAsideUnless, statOf } from './files.ts';
import type { Repo } from './repo.ts';

/** Past this, a hook goes ahead without the lock: a repeated finding is better than a stuck agent. */
const PATIENCE_MS = 8000;
const MAX_PAUSE_MS = 60;
/** A lock is made empty and then filled; one that stays empty this long has lost its maker. */
const FILL_MS = 500;

/** Runs `work` while no other hook works in these work trees. Taking a lock also shows whether Vigía can write there. */
export async function exclusively<T>(repos: readonly Repo[], work: (canWrite: (repo: Repo) => boolean) => Promise<T>) {
  // Every hook takes them in one order, or two could wait for each other.
  const paths = repos.map(lockOf).sort();
  const writable = new Set<string>();
  try {
    for (const path of paths) if (await acquire(path)) writable.add(path);
    return await work((repo) => writable.has(lockOf(repo)));
  } finally {
    for (const path of writable) if (readOwn(path) === String(process.pid)) unlinkSync(path);
  }
}

function lockOf({ gitDir }: Repo): string {
  return join(gitDir, 'vigia', 'lock');
}

/** Returns false only if the lock cannot be written. */
async function acquire(path: string): Promise<boolean> {
  const giveUp = Date.now() + PATIENCE_MS;
  // Ever longer pauses, or a crowd of waiters would take the processor from the one that they wait for.
  for (let pause = 4; Date.now() < giveUp; pause = Math.min(pause * 1.5, MAX_PAUSE_MS)) {
    try {
      ensureFolder(join(path, '..'));
      setAsideUnless('file', path);
      if (isAbandoned(path)) removeOwn(path);
      writeFileSync(path, String(process.pid), { flag: 'wx' });
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') return unwritable(path);
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
  return true;
}

/** A full disk takes the file, and not its content. */
function unwritable(path: string): false {
  if (statOf(path)?.size === 0) removeOwn(path);
  return false;
}

function isAbandoned(path: string): boolean {
  const stats = statOf(path);
  if (!stats) return false;
  const holder = Number(readOwn(path));
  const age = Math.abs(Date.now() - stats.mtimeMs);
  const abandoned = holder > 0 ? age > PATIENCE_MS || !isRunning(holder) : age > FILL_MS;
  // The holder may have finished, and another taken its place, since the first look.
  return abandoned && statOf(path)?.ctimeMs === stats.ctimeMs;
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
