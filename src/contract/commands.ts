import type { Command } from '../cli/command.ts';
import { approve } from './commands/approve.ts';
import { migrate } from './commands/migrate.ts';
import { sync } from './commands/sync.ts';
import { task } from './commands/task.ts';
import { waive } from './commands/waive.ts';

export const contractCommands: readonly Command[] = [task, approve, waive, sync, migrate];
