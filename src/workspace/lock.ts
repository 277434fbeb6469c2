import { unlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureFolder, readOwn, removeOwn, setAsideUnless, statOf } from './files.ts';
import type { Repo } from './repo.ts';

/** Past this, a hook goes ahead without the lock: a repeated finding is better than a stuck agent. */
const PATIENCE_MS = 8000;
const MAX_PAUSE_MS = 60;
/** A lock is made empty and then filled; one that stays empty this long has lost its maker. */
const FILL_MS = 500;

/** Runs `work` while no other hook works in this work tree. */
export async function exclusively<T>(repo: Repo, work: () => Promise<T>): Promise<T> {
  const path = join(repo.gitDir, 'vigia', 'lock');
  const held = await acquire(path);
  try {
    return await work();
  } finally {
    if (held && readOwn(path) === String(process.pid)) unlinkSync(path);
  }
}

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
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') return false;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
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
