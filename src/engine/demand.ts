/** Thrown through a check that asked for something not loaded yet. The engine waits, then runs the check again. */
export class Wait extends Error {
  readonly until: Promise<unknown>;

  constructor(until: Promise<unknown>) {
    super('not loaded yet');
    this.until = until;
  }
}

/** Gives synchronous checks a value that takes I/O, at no cost to the many runs that never ask for it. */
export function onDemand<T>(load: () => Promise<T>): () => T {
  let loading: Promise<unknown> | undefined;
  let loaded: { value: T } | undefined;
  return () => {
    if (loaded) return loaded.value;
    loading ??= load().then((value) => {
      loaded = { value };
    });
    throw new Wait(loading);
  };
}

export async function patiently<T>(work: () => T): Promise<T> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Wait)) throw error;
      await error.until;
    }
  }
}
