import type { Finding } from '../../core/check.ts';
import type { HookEvent } from '../../core/event.ts';
import type { Policy } from '../../core/policy.ts';
import { mayBeRun } from '../../runners/may-be-run.ts';
import type { TestRun } from '../../runners/run.ts';
import { readContent } from '../../workspace/files.ts';

/** What a command shows besides its changes: a test run, and anything for the review list. */
export async function readCommand(event: HookEvent, _policy: Policy): Promise<{ run?: TestRun; noted: Finding[] }> {
  if (event.kind !== 'shell' || event.output === undefined || event.background) return { noted: [] };
  const { command = '', outputFile } = event;
  const whole = outputFile && readContent(outputFile);
  const output = typeof whole === 'string' ? whole : event.output;
  const run = mayBeRun(output, command)
    ? (await import('../../runners/read-run.ts')).readRun(output, command)
    : undefined;
  return { run, noted: [] };
}
