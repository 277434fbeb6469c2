import type { Command } from '../cli/command.ts';
import { doctor } from './doctor.ts';
import { init } from './init.ts';
import { uninstall } from './uninstall.ts';

export const setupCommands: readonly Command[] = [init, uninstall, doctor];
