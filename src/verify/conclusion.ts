import type { Rule } from '../contract/rules.ts';

/** A finding before the configuration has had its say. `anchor` is what it is about, free of line numbers. */
export interface Remark {
  rule: Rule;
  file: string;
  line: number;
  anchor: string;
  message: string;
}

/** What could not be shown. Its cause is `input` where nothing that the person could install would help. */
export interface Gap {
  file: string;
  reason: string;
  cause: 'tool' | 'input';
}

/** What one row of the report comes to. With no `summary`, there was nothing for it to look at. */
export interface Conclusion {
  remarks: Remark[];
  gaps: Gap[];
  summary?: string;
  /** Why it was not looked at, where another row already tells of the cause. */
  postponed?: string;
  /** Why there was nothing. */
  idleReason?: string;
}

export function idle(idleReason: string): Conclusion {
  return { remarks: [], gaps: [], idleReason };
}

export function undecided(file: string, reason: string, cause: Gap['cause'] = 'tool'): Conclusion {
  return { remarks: [], gaps: [{ file, reason, cause }] };
}
