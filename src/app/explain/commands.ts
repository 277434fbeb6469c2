import type { Command } from '../command.ts';

export const explainCommands: readonly Command[] = [];
