import { claude } from './claude.ts';
import type { CodingClient } from './client.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { cursor } from './cursor.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';

export const CLIENTS: readonly CodingClient[] = [claude, codex, gemini, copilot, opencode, cursor];

export function clientNamed(name: string): CodingClient | undefined {
  return CLIENTS.find((client) => client.name === name);
}
