import type { Command } from '../cli/command.ts';
import { approve } from './approve.ts';
import { migrate } from './migrate/migrate.ts';
import { sync } from './sync.ts';
import { task } from './task.ts';
import { waive } from './waive.ts';

export const contractCommands: readonly Command[] = [task, approve, waive, sync, migrate];
