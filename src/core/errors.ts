/** A fault in what the user gave us. Its message is all that they see. */
export class UserError extends Error {}

/** A file about which nothing can be said, for a reason that lies in the file. Its checks are `unknown`. */
export class Undecidable extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
