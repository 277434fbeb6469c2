export type Level = 'error' | 'warning' | 'off';

export interface Waiver {
  rule?: string;
  file?: string;
  fingerprint?: string;
  reason: string;
  expires?: string;
}

/** `vigia.json`, with its defaults filled in. */
export interface Config {
  rules: Record<string, Level>;
  ignore: string[];
  tests: string[];
  spec: string;
  observer: boolean;
  waivers: Waiver[];
}

/** What a change is judged by. Plain data, because a session keeps the terms as they stood at its last prompt. */
export interface Terms {
  config: Config;
  task?: { goal: string };
}

export const DEFAULT_TERMS: Terms = {
  config: { rules: {}, ignore: [], tests: [], spec: 'SPEC.md', observer: true, waivers: [] },
};
