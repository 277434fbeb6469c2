import { fork } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { turnOffOptimizer } from '../parsers/engine-flags.ts';

/** Each has its own parsers and its own copy of the job, so more would cost more memory than they save time. */
const MAX_PROCESSES = 4;

/** Every `of`th item of a job, from `index` on. */
export interface Share {
  index: number;
  of: number;
}

export function itemsOf<T>(items: readonly T[], { index, of }: Share): T[] {
  return items.filter((_, at) => at % of === index);
}

interface Work<Job, Result> {
  /** Plain data. */
  job: Job;
  size: number;
  /** Fewer items than this do not pay for starting a process. */
  minShare: number;
  /** Yields one result for each item of a share. A helping process has to run the same. */
  run(job: Job, share: Share): AsyncIterable<Result>;
  onProgress?(done: number): void;
}

/** Does a job on as many cores as it is worth. The results are in the order of its items. */
export async function shareOut<Job, Result>({
  job,
  size,
  minShare,
  run,
  onProgress,
}: Work<Job, Result>): Promise<Result[]> {
  const of = Math.max(1, Math.min(availableParallelism(), MAX_PROCESSES, Math.floor(size / minShare)));
  turnOffOptimizer();
  const results: Result[] = [];
  let done = 0;
  const collector = (index: number) => {
    let at = index;
    return (result: Result) => {
      results[at] = result;
      at += of;
      onProgress?.(++done);
    };
  };

  const helpers = Array.from({ length: of - 1 }, (_, n) => startHelper(job, { index: n + 1, of }, collector(n + 1)));
  const ownShare = async () => {
    // The job does not get through while this process is busy.
    await Promise.all(helpers.map(({ started }) => started));
    const collect = collector(0);
    for await (const result of run(job, { index: 0, of })) collect(result);
  };
  try {
    await Promise.all([ownShare(), ...helpers.map(({ finished }) => finished)]);
  } finally {
    for (const { stop } of helpers) stop();
  }
  return results;
}

function startHelper<Result>(job: unknown, share: Share, collect: (result: Result) => void) {
  const child = fork(join(__dirname, '../bin/vigia.cjs'), ['--helper'], {
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  const finished = new Promise<void>((resolve, reject) => {
    child.on('message', (message: { result: Result } | 'done') =>
      message === 'done' ? resolve() : collect(message.result),
    );
    child.on('error', reject);
    child.on('close', () => reject(new Error('a helping process stopped before it had finished')));
  });
  const started = new Promise((resolve) => child.send({ job, share }, resolve));
  return { started, finished, stop: () => child.connected && child.disconnect() };
}

/** A helping process's side. It lives until the process that started it lets go. */
export async function help<Job>(run: (job: Job, share: Share) => AsyncIterable<unknown>): Promise<void> {
  process.on('disconnect', () => process.exit());
  turnOffOptimizer();
  const { job, share } = await new Promise<{ job: Job; share: Share }>((resolve) => process.once('message', resolve));
  try {
    for await (const result of run(job, share)) process.send?.({ result });
  } catch (error) {
    setImmediate(() => process.disconnect());
    throw error;
  }
  process.send?.('done');
}
