import type { Client } from '../core/event.ts';

const CLIENTS = new Map<string, Client>();

export function clientNamed(name: string): Client | undefined {
  return CLIENTS.get(name);
}
