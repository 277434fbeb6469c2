import type { Command } from '../command.ts';

export const contractCommands: readonly Command[] = [];
