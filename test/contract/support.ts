import { createRepo } from '../support/repo.ts';

export const FULL_CONFIG = {
  version: 1,
  rules: { 'stub-prod': 'off', 'obligation/unmet': 'warning' },
  ignore: ['legacy/**'],
  tests: ['checks/**'],
  spec: 'SPEC.md',
  observer: true,
  waivers: [{ rule: 'syntax', file: 'test/net.test.ts', reason: 'Upstream outage', expires: '2027-03-01' }],
  frozen: [{ files: ['src/api/**'], reason: 'Published' }],
  boundaries: [{ from: ['src/ui/**'], deny: ['src/db/**', 'pg'], reason: 'The UI goes through services' }],
  approval: { specs: ['specs/**'], guards: ['src/**'] },
  enforce: false,
  gates: [{ name: 'tests', run: 'npx vitest related --run {changed}' }],
  events: ['commit', 'branch', 'gate'],
  toolchain: {
    marketplaces: {},
    plugins: ['lint@acme'],
    mcp: { docs: { command: 'docs-mcp' } },
    skills: [],
    tools: { rg: 'apt install ripgrep' },
  },
};

export const SOUND = 'export const total = 1;\n';
export const CHANGED = 'export const total = 2;\n';
export const BROKEN = 'export const total = (;\n';
export const STUBBED = '// TODO: apply the coupon\nexport const total = 1;\n';

export const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** A repository whose first commit has this `vigia.json`, and `src/cart.ts`. */
export function contractRepo(config, files = {}) {
  return createRepo({ 'vigia.json': json(config), 'src/cart.ts': SOUND, ...files });
}

/** The JSON report of `vigia check`, with its exit `status` and a `gate(name)` look-up. */
export function report(repo, ...args) {
  const { status, stdout, stderr } = repo.vigia(['check', '--format', 'json', ...args]);
  if (stderr) throw new Error(stderr);
  const parsed = JSON.parse(stdout);
  return { ...parsed, status, gate: (name) => parsed.gates.find((gate) => gate.name === name) };
}

/** Each finding of a report as `rule file`. */
export const places = ({ findings }) => findings.map(({ rule, file }) => `${rule} ${file}`);

export function startTask(repo, ...options) {
  const { status, stderr } = repo.vigia(['task', 'start', '--kind', 'feature', '--goal', 'Add coupons', ...options]);
  if (status !== 0) throw new Error(stderr);
  return repo;
}

export const APPROVAL = { approval: { specs: ['specs/**'], guards: ['src/**'] } };
export const SPEC = { 'specs/cart.md': '# Cart\n' };
