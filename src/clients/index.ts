import type { Client } from '../core/event.ts';
import { claude } from './claude.ts';

const CLIENTS = new Map<string, Client>([['claude', claude]]);

export function clientNamed(name: string): Client | undefined {
  return CLIENTS.get(name);
}
