import { baseName } from '../../core/text.ts';

// Lists, because compiling a pattern would cost the hook more than all the rest of recording.
const SECRET_NAMES = [
  '.npmrc',
  '.netrc',
  '.pypirc',
  '.pgpass',
  '.htpasswd',
  '.dev.vars',
  'id_rsa',
  'id_ecdsa',
  'id_ed25519',
];
const SECRET_TYPES = ['env', 'pem', 'key', 'p12', 'pfx', 'jks', 'tfvars', 'tfstate'];
const SECRET_STEMS = ['secret', 'secrets', 'credentials'];
const DATA_TYPES = ['', 'json', 'yaml', 'yml', 'toml', 'ini', 'txt', 'properties'];
const DERIVED_NAMES = ['package-lock.json', 'npm-shrinkwrap.json', 'pnpm-lock.yaml', 'go.sum'];
const DERIVED_TYPES = ['lock', 'lockfile', 'snap', 'map', 'tsbuildinfo'];

/** Secrets are never stored. Nor is what a tool writes: it is large, and only follows from other changes. */
export function isRecordable(path: string): boolean {
  const name = baseName(path).toLowerCase();
  const [stem = '', ...suffixes] = name.split('.');
  const type = suffixes.at(-1) ?? '';
  const isSecret =
    `/${path.toLowerCase()}`.includes('/.env') ||
    SECRET_NAMES.includes(name) ||
    SECRET_TYPES.includes(type) ||
    (SECRET_STEMS.includes(stem) && DATA_TYPES.includes(type));
  return !isSecret && !DERIVED_NAMES.includes(name) && !DERIVED_TYPES.includes(type);
}
