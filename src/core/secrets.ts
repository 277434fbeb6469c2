import { lazy } from './lazy.ts';
import { hash } from './text.ts';

/** A credential of a known shape, or a URL with a password in it. */
export interface Secret {
  /** What to call it, with its article. */
  label: string;
  value: string;
  start: number;
}

interface Shape {
  label: string;
  /** Texts of which every such secret holds one. Where they are missing, no pattern is loaded. */
  cues: readonly string[];
  /** Sticky: what must follow a cue. Default: the start of a token. */
  next?: RegExp;
}

/** As much of secretlint's interface for rules as its scanners use. */
interface Scanner {
  meta: { id: string };
  create(context: unknown, options: object): { file(source: { content: string; filePath: string }): void };
}

interface Report {
  message: { id: string; value: string };
  range: [number, number];
}

const TOKEN = /[\w+/.-]{16}/y;
const LOGIN = /[^\s/:@]{1,256}:[^\s/@]{1,256}@/y;
const ANYTHING = /(?:)/y;

/** By the name of secretlint's rule, which has the exact pattern. */
const SHAPES: Record<string, Shape> = {
  aws: {
    label: 'an AWS key',
    cues: ['AKIA', 'ASIA', 'ACCESS_KEY', 'access_key', 'AccessKey'],
    next: /\W{0,9}[\w+/]{16}/y,
  },
  privatekey: { label: 'a private key', cues: ['PRIVATE KEY'], next: ANYTHING },
  github: { label: 'a GitHub token', cues: ['ghp_', 'gho_', 'ghu_', 'ghs_', 'ghr_', 'github_pat_'] },
  gitlab: { label: 'a GitLab token', cues: ['glpat-'] },
  npm: { label: 'an npm token', cues: ['npm_'], next: /[^\W_]{36}/y },
  slack: { label: 'a Slack token', cues: ['xox', 'xapp-', 'hooks.slack.com'] },
  openai: { label: 'an OpenAI key', cues: ['T3BlbkFJ'] },
  anthropic: { label: 'an Anthropic key', cues: ['sk-ant-'] },
  groq: { label: 'a Groq key', cues: ['gsk_'] },
  huggingface: { label: 'a Hugging Face token', cues: ['hf_'], next: /[a-z]{34}/iy },
  stripe: { label: 'a Stripe key', cues: ['k_live_'] },
  sendgrid: { label: 'a SendGrid key', cues: ['SG.'], next: /[\w-]{22}\./y },
  shopify: { label: 'a Shopify token', cues: ['shppa_', 'shpca_', 'shpat_', 'shpss_'] },
  linear: { label: 'a Linear key', cues: ['lin_api_'] },
  notion: { label: 'a Notion token', cues: ['ntn_'] },
  grafana: { label: 'a Grafana token', cues: ['glc_', 'glsa_'] },
  '1password': { label: 'a 1Password token', cues: ['ops_ey'] },
  'hashicorp-vault': { label: 'a Vault token', cues: ['hvs.', 'hvb.', 'hvr.'] },
  vercel: { label: 'a Vercel token', cues: ['vcp_', 'vci_', 'vca_', 'vcr_', 'vck_'] },
  databricks: { label: 'a Databricks token', cues: ['dapi'], next: /[\da-f]{32}/y },
  docker: { label: 'a Docker token', cues: ['dckr_pat_'] },
  figma: { label: 'a Figma token', cues: ['figd_'] },
  cloudflare: { label: 'a Cloudflare token', cues: ['cfk_', 'cfut_', 'cfat_'] },
  tailscale: { label: 'a Tailscale key', cues: ['tskey-'] },
  basicauth: { label: 'a password in a URL', cues: ['://'], next: LOGIN },
  'database-connection-string': { label: 'a database password', cues: ['://'], next: LOGIN },
};

/** What may be a secret. That is too little to raise an alarm, and enough not to store it. The first group is the value. */
const POSSIBLE_SECRETS = [
  {
    cues: ['passw', 'secret', 'token', 'key'],
    pattern:
      /(?:passw(?:or)?d|secret|token|(?:api|access|secret|private)[_-]?key)["']? ?[:=] ?["']([^\s"'$<{][^\n"']{3,200})["']/gi,
  },
  {
    cues: ['passw', 'secret', 'token', 'key'],
    pattern:
      /(?:passw(?:or)?d|secret|token|(?:api|access|secret|private)[_-]?key)(?:=|: )(?!(?:str|string|null|none|true|false)\s)([^\s"'$<{([][^\s"'(),;]{3,200})(?!\S)/gi,
  },
  { cues: ['bearer ', 'basic '], pattern: /\b(?:Bearer|Basic) ((?=[a-zA-Z]*\d)[\w.+/=-]{16,})/g },
  { cues: ['eyj'], pattern: /(?<![\w-])(eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]+)/g },
  {
    cues: ['sk-', 'sk_', 'gh', 'aiza'],
    pattern: /(?<![\w-])((?:sk[-_]|gh[pousr]_|github_pat_|AIza)(?=[a-zA-Z_-]*\d)[\w-]{20,})/g,
  },
  { cues: ['@'], pattern: /:\/\/[^\s/:@]{0,256}:([^\s/@$]{1,256})@/g },
  { cues: ['private key'], pattern: /PRIVATE KEY(?: BLOCK)?-----((?:[\s\\]+[\w+/=]{20,})+)/g },
];

const MASK = 'REDACTED_';

const scanners = lazy((): Scanner[] => require('@secretlint/secretlint-rule-preset-recommend').rules);

/** Cheap, and false for nearly every text that holds none. */
export function mayHoldSecrets(text: string): boolean {
  return Object.values(SHAPES).some((shape) => mayHold(text, shape));
}

export function secretsIn(text: string): Secret[] {
  const suspected = Object.entries(SHAPES).filter(([, shape]) => mayHold(text, shape));
  return suspected.flatMap(([rule, { label }]) => scan(text, rule).map((found) => ({ label, ...found })));
}

function mayHold(text: string, { cues, next = TOKEN }: Shape): boolean {
  return cues.some((cue) => {
    for (let at = text.indexOf(cue); at >= 0; at = text.indexOf(cue, at + 1)) {
      next.lastIndex = at + cue.length;
      if (next.test(text)) return true;
    }
    return false;
  });
}

function scan(text: string, rule: string): Omit<Secret, 'label'>[] {
  const found: Omit<Secret, 'label'>[] = [];
  const context = {
    // A message is given the secret, which the reported range only lies near.
    createTranslator: () => (id: string, data: Record<string, string>) => ({ id, value: Object.values(data)[0] }),
    report({ message: { id, value }, range }: Report) {
      if (id !== 'AWSAccountID') found.push({ value, start: text.indexOf(value, range[0]) });
    },
  };
  const scanner = scanners().find(({ meta }) => meta.id.endsWith(`-rule-${rule}`));
  // With a path, the rules for single files stay out. AWS IDs, of keys and of accounts, are found only on request.
  scanner?.create(context, { enableIDScanRule: true }).file({ content: text, filePath: 'text' });
  return found;
}

/** What `redact` leaves of a value: enough to tell that it is still the same, and too little to test a guess. */
export function maskOf(value: string): string {
  return value.replace(/[^\n]+/g, `${MASK}${hash(value).slice(0, 4)}`);
}

/** The text without its secrets, or whatever may be one. Lines keep their numbers. */
export function redact(text: string): string {
  let redacted = text;
  for (const { value } of secretsIn(text)) redacted = redacted.replaceAll(value, maskOf(value));
  const lowercase = text.toLowerCase();
  for (const { cues, pattern } of POSSIBLE_SECRETS) {
    if (!cues.some((cue) => lowercase.includes(cue))) continue;
    redacted = redacted.replace(pattern, (whole, value: string) => {
      const at = whole.lastIndexOf(value);
      return value.includes(MASK) ? whole : whole.slice(0, at) + maskOf(value) + whole.slice(at + value.length);
    });
  }
  return redacted;
}
