import type { Client } from '../core/event.ts';
import type { Config } from '../core/policy.ts';

export const TIMEOUT_SECONDS = 10;

/** From an event to the tools that it is wanted for, as names or patterns. No tools means every time. */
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
  /** Its settings list handlers directly under an event, with no groups, and state the format's version. */
  flatSettings?: { version: number };
  /** It has no command hooks: a plugin of Vigía's, at this path beside the settings, runs them. */
  plugin?: string;
  /** It pipes the event into the command's text, so that has to be one program with its arguments. */
  singleCommand?: boolean;
  /** Whether a reply's message for the person is shown. */
  showsPerson: boolean;
  /** The session's start comes first. */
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

export type Guards = Pick<Config, 'enforce' | 'approval'>;

/** A hook before each edit doubles the cost of editing, so it is there only where the contract has a use for it. */
export function subscriptionsOf({ events, beforeTool }: CodingClient, config?: Guards): Subscriptions {
  const tools = [...(config?.enforce ? beforeTool.edit : []), ...(config?.approval ? beforeTool.plan : [])];
  return tools.length > 0 ? { ...events, [beforeTool.event]: tools } : events;
}

/** What a command is run for. Each gets a command that is tuned for it. */
export type Occasion = 'start' | 'edit' | 'other';

/** What one entry in a client's settings is called for. */
export interface Trigger {
  event: string;
  matcher?: string;
  occasion: Occasion;
}

export function triggersOf(client: CodingClient, config?: Guards): Trigger[] {
  return Object.entries(subscriptionsOf(client, config)).flatMap(([event, tools]): Trigger[] => {
    if (tools.length === 0) return [{ event, occasion: event === startEvent(client) ? 'start' : 'other' }];
    const edit = tools.filter((tool) => client.editTools.includes(tool));
    const other = tools.filter((tool) => !edit.includes(tool));
    const triggers: Trigger[] = [
      { event, matcher: matcherFor(edit), occasion: 'edit' },
      { event, matcher: matcherFor(other), occasion: 'other' },
    ];
    return triggers.filter(({ matcher }) => matcher);
  });
}

export function startEvent({ events }: CodingClient): string | undefined {
  return Object.keys(events)[0];
}

/** Plain names are matched whole. With a pattern among them the list is a regular expression, and needs anchors. */
function matcherFor(tools: readonly string[]): string {
  const list = tools.join('|');
  return /^[\w|]*$/.test(list) ? list : `^(${list})$`;
}
