import type { Client } from '../core/event.ts';
import { claude } from './claude.ts';
import { codex } from './codex.ts';
import { copilot } from './copilot.ts';
import { gemini } from './gemini.ts';

const CLIENTS = new Map<string, Client>(Object.entries({ claude, codex, gemini, copilot }));

export function clientNamed(name: string): Client | undefined {
  return CLIENTS.get(name);
}
