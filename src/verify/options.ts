export interface Options {
  prove: boolean;
  full: boolean;
  /** No kept result is used. */
  fresh: boolean;
  /** For each run of a runner, in seconds. */
  timeout: number;
}

export const DEFAULT_OPTIONS: Options = { prove: false, full: false, fresh: false, timeout: 600 };
