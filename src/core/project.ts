/** The repository as a check may ask about it. Nothing is read until it is asked for; a promise costs a git process. */
export interface Project {
  /** Nothing for a file that is missing, or is not text. */
  read(path: string): string | undefined;
  /** Every path that git tracks. */
  trackedPaths(): Promise<readonly string[]>;
  /** The other files that have this manifest's name, changed or not. */
  manifestsBeside(path: string): Promise<readonly { path: string; text: string }[]>;
}
