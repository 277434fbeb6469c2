import { fstatSync, readFileSync, writeSync } from 'node:fs';
import { statusFor } from '../observer/views/status.ts';

/** Whatever happens, the client gets either a line or nothing, and exit code 0. */
async function main(): Promise<void> {
  try {
    if (process.env.VIGIA_OFF === '1') return;
    // A terminal is a character device, and nobody there is about to type a payload.
    const line = await statusFor(fstatSync(0).isCharacterDevice() ? '' : readFileSync(0, 'utf8'));
    if (line) writeSync(1, `${line}\n`);
  } catch {
    // An error message in the status line would be there all day.
  }
}

main().then(() => process.exit(0));
