import type { Finding } from '../core/check.ts';
import type { ObservedChange } from '../core/event.ts';

/** One thing that happened in a session. It holds no prompt, output or file text. */
export type SessionRecord =
  /** The first event in a work tree. */
  | { kind: 'begin'; session: string; commit?: string }
  /** A person's prompt, and the agent's stop. */
  | { kind: 'turn' | 'stop' }
  | { kind: 'change'; path: string; by: ObservedChange['by'] }
  | { kind: 'told' | 'fixed'; finding: Pick<Finding, 'rule' | 'kind' | 'severity' | 'file' | 'line' | 'message'> };

/** `root` is the work tree's, and `agent` is set inside a subagent. */
export type LoggedRecord = SessionRecord & { at: number; root: string; agent?: string };
