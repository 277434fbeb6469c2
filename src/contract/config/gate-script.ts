/** Stands for the changed files in a gate's command. */
export const CHANGED = '{changed}';

/** An escaped character, a quoted string, or the placeholder outside quotes. */
const PIECE = /\\.|'[^']*'|"(?:\\.|[^"\\])*"|\{changed\}/gs;
/** What comes before the script of a shell that the command starts. */
const STARTS_SHELL = /\b(?:ba|da|k|z)?sh(?:\s+[-\w]+)*\s+-\w*c\s+$/;
const ENDS_COMMAND = /^[ \t]*(?:$|[\n;&|)<>]|\d>)/;

/**
 * The command with `"$@"` for `{changed}`, so that the files are arguments and their names are never read as code.
 * A shell inside it gets them handed on. Nothing if the placeholder is in some other string, where they cannot go.
 */
export function gateScript(run: string): string | undefined {
  let isSafe = true;
  const script = run.replace(PIECE, (piece, offset: number) => {
    if (!piece.includes(CHANGED)) return piece;
    if (piece === CHANGED || piece.slice(1, -1) === CHANGED) return '"$@"';
    const isScript = STARTS_SHELL.test(run.slice(0, offset)) && ENDS_COMMAND.test(run.slice(offset + piece.length));
    const inner = isScript ? innerScript(piece) : undefined;
    isSafe &&= inner !== undefined;
    return `${inner} sh "$@"`;
  });
  return isSafe ? script : undefined;
}

function innerScript(quoted: string): string | undefined {
  const [quote, body] = [quoted.charAt(0), quoted.slice(1, -1)];
  // What the inner shell will see decides whether the placeholder stands alone there.
  const seen = quote === '"' ? body.replace(/\\(["\\$`])/g, '$1') : body;
  if (gateScript(seen) !== seen.replace(/(["']?)\{changed\}\1/g, () => '"$@"')) return undefined;
  const files = quote === '"' ? '\\"\\$@\\"' : '"$@"';
  return quote + body.replace(/(\\?"|'|)\{changed\}\1/g, () => files) + quote;
}
