export const CONFIG_FILE = 'vigia.json';

export type Level = 'error' | 'warning' | 'review' | 'off';

export interface Waiver {
  /** A rule, `rule/kind`, or a gate. */
  rule?: string;
  file?: string;
  fingerprint?: string;
  reason: string;
  expires?: string;
}

export interface Boundary {
  from: string[];
  deny: string[];
  reason: string;
}

export interface Approval {
  specs: string[];
  guards: string[];
  /** Of the specs as they were approved. */
  fingerprint?: string;
}

export interface Gate {
  name: string;
  run: string;
  /** In seconds. */
  timeout: number;
}

export interface Toolchain {
  marketplaces: Record<string, { source: Record<string, unknown> }>;
  plugins: string[];
  mcp: Record<string, Record<string, unknown>>;
  skills: string[];
  /** From a program to the command that installs it. */
  tools: Record<string, string>;
}

/** `vigia.json`, with its defaults filled in. */
export interface Config {
  rules: Partial<Record<string, Level>>;
  ignore: string[];
  tests: string[];
  spec: string;
  observer: boolean;
  waivers: Waiver[];
  frozen: { files: string[]; reason?: string }[];
  boundaries: Boundary[];
  approval?: Approval;
  enforce: boolean;
  gates: Gate[];
  events: ('commit' | 'branch' | 'gate')[];
  toolchain?: Toolchain;
  profile?: number;
}

export interface Task {
  kind: 'bugfix' | 'feature' | 'refactor';
  goal: string;
  /** Empty means anywhere. */
  scope: string[];
  anchors: string[];
  /** HEAD when the task began, if there was one. */
  base?: string;
  /** The size of HEAD's reflog then, from where its own commits can be told from those that were pulled. */
  logSize?: number;
  started: string;
  /** Hashes of the anchors, and of the uncommitted files outside the scope, as the task found them. */
  found: Record<string, string>;
  /** For a bugfix, the gates that failed on the anchors when it began. Missing if none was run. */
  failingGates?: string[];
}

export type ApprovalState = 'approved' | 'stale' | 'missing';

/** What a change is judged by. Plain data, because a session keeps the policy as it stood at its last prompt. */
export interface Policy {
  config: Config;
  task?: Task;
  /** Set where the configuration asks for approval. */
  approval?: ApprovalState;
}

export const DEFAULT_POLICY: Policy = {
  config: {
    rules: {},
    ignore: [],
    tests: [],
    spec: 'SPEC.md',
    observer: true,
    waivers: [],
    frozen: [],
    boundaries: [],
    enforce: false,
    gates: [],
    events: [],
  },
};
