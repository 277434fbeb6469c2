import type { Finding } from '../../core/check.ts';
import type { HookEvent, ToolCall } from '../../core/event.ts';
import type { Policy } from '../../core/policy.ts';
import { mayBeRun } from '../../runners/may-be-run.ts';
import type { TestRun } from '../../runners/run.ts';
import { readContent } from '../../workspace/files.ts';

/** What a command shows besides its changes: a test run, and anything for the review list. */
export async function readCommand(event: HookEvent, { config }: Policy): Promise<{ run?: TestRun; noted: Finding[] }> {
  if (event.kind !== 'shell') return { noted: [] };
  const { command = '' } = event;
  const mayUseGit = command.includes('git ');
  const noted = mayUseGit ? (await import('../../engine/in-command.ts')).findingsInCommand(command, config) : [];
  return { run: await runIn(event), noted };
}

async function runIn({ command = '', output, outputFile, background }: ToolCall): Promise<TestRun | undefined> {
  if (output === undefined || background) return undefined;
  const stored = outputFile && readContent(outputFile);
  const whole = typeof stored === 'string' ? stored : output;
  return mayBeRun(whole, command) ? (await import('../../runners/read-run.ts')).readRun(whole, command) : undefined;
}
