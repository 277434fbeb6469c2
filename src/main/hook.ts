import { readFileSync, writeSync } from 'node:fs';
import { clientNamed } from '../clients/index.ts';
import { runHook } from '../commands/hook/run.ts';
import { normalize } from '../core/text.ts';

/** Whatever happens, the agent gets either a reply or nothing, and exit code 0. */
async function main(args: string[]): Promise<void> {
  try {
    // `parseArgs` would cost a twentieth of a start, for one option.
    const name = args.length > 0 ? args.join('=').replace('--client=', '') : 'claude';
    const client = clientNamed(name);
    if (client) await runHook(client, normalize(readFileSync(0, 'utf8')), (text) => text && writeSync(1, text));
  } catch {
    // There is no repository to log to, or its log cannot be written.
  }
}

// Nobody reads a stack trace here, and taking one makes V8 parse the source again.
Error.stackTraceLimit = 0;
// Exiting at once saves tearing down the heap.
main(process.argv.slice(3)).then(() => process.exit(0));
