import type { Command } from '../command.ts';

export const observerCommands: readonly Command[] = [];
