import type { Client } from '../core/event.ts';
import type { Config } from '../core/policy.ts';

export const TIMEOUT_SECONDS = 10;

/** From an event to the tools that it is wanted for. No tools means every time. */
export type Subscriptions = Record<string, readonly string[]>;

/** All that Vigía knows of one coding client: its payloads and replies, where it keeps its hooks, and which to add. */
export interface CodingClient extends Client {
  name: string;
  title: string;
  /** Relative to the repository. A client with no file for one person's settings has the same path twice. */
  files: { local: string; shared: string };
  userFile(home: string, env: Record<string, string | undefined>): string;
  /** Whether its settings may hold comments. */
  comments: boolean;
  events: Subscriptions;
  editTools: readonly string[];
  /** The event that can stop a tool call, with the tools that can edit and those that leave plan mode. */
  beforeTool: { event: string; edit: readonly string[]; plan: readonly string[] };
  /** In the client's own unit. */
  timeout: number;
  /** The fields of a payload that reports an edit to a file. */
  sampleEdit(path: string): object;
  /** What the person still has to do or know. */
  advice?: string;
}

/** A hook before each edit doubles the cost of editing, so it is there only where the contract has a use for it. */
export function subscriptionsOf({ events, beforeTool }: CodingClient, config?: Config): Subscriptions {
  const tools = [...(config?.enforce ? beforeTool.edit : []), ...(config?.approval ? beforeTool.plan : [])];
  return tools.length > 0 ? { ...events, [beforeTool.event]: tools } : events;
}

/** What one entry in a client's settings is called for. */
export interface Trigger {
  event: string;
  matcher?: string;
  /** Edit tools get an entry of their own, first, because their command is tuned for them. */
  edits: boolean;
}

export function triggersOf(client: CodingClient, config?: Config): Trigger[] {
  return Object.entries(subscriptionsOf(client, config)).flatMap(([event, tools]): Trigger[] => {
    if (tools.length === 0) return [{ event, edits: false }];
    const matcherOf = (edits: boolean) => tools.filter((tool) => client.editTools.includes(tool) === edits).join('|');
    return [true, false].map((edits) => ({ event, matcher: matcherOf(edits), edits })).filter(({ matcher }) => matcher);
  });
}
