import { sinceFork, sinceHead } from '../contract/audit/subject.ts';
import { configOf } from '../contract/files/config-file.ts';
import { currentTask, policyOf } from '../contract/load-policy.ts';
import { memoized } from '../core/lazy.ts';
import { CONFIG_FILE, type Policy } from '../core/policy.ts';
import type { Role } from '../core/roles.ts';
import { type CheckContext, checkContext } from '../engine/context.ts';
import { type Comparison, PATIENT } from '../engine/whole-change.ts';
import type { Files } from '../languages/modules/system.ts';
import { roleOf } from '../languages/roles.ts';
import { filesIn } from '../project/files.ts';
import { treeOf } from '../project/tree.ts';
import type { Content } from '../workspace/files.ts';
import type { Repo } from '../workspace/repo.ts';
import { type Snapshot, takeSnapshot } from '../workspace/snapshot.ts';
import type { Options } from './options.ts';

export interface ChangedFile {
  path: string;
  role: Role;
  before: Content;
  after: Content;
}

/** One change that is being verified. */
export interface VerifyContext {
  repo: Repo;
  policy: Policy;
  options: Options;
  snapshot: Snapshot;
  changed: readonly ChangedFile[];
  files: Files;
  checking: CheckContext;
  roleOf(path: string): Role;
  /** What the results rest on besides the snapshot. */
  restsOn: Set<string>;
  /** Each keeps a result. They are called at the end, if the work tree has held still. */
  toKeep: (() => void)[];
}

type Parts = Pick<VerifyContext, 'repo' | 'policy' | 'options' | 'snapshot'>;

export async function verifyContext(parts: Parts, { paths, before, after }: Comparison): Promise<VerifyContext> {
  const { repo, policy } = parts;
  const role = memoized((path: string) => roleOf(path, policy.config.tests));
  const [befores, afters] = await Promise.all([before(paths), after(paths)]);
  const changed = paths
    .map((path, index) => ({ path, role: role(path), before: befores[index] ?? null, after: afters[index] ?? null }))
    .filter((file) => file.before !== file.after || (file.after !== null && typeof file.after !== 'string'));
  const files = filesIn(treeOf(repo));
  return {
    ...parts,
    changed,
    files: { root: repo.root, list: files.list, read: memoized(files.read) },
    checking: checkContext(repo, policy, { limits: PATIENT, wholeChange: true }),
    roleOf: role,
    restsOn: new Set(),
    toKeep: [],
  };
}

/** The change since HEAD, or since the fork from `base`, under the rules that `check` would apply to it. */
export async function openChange(repo: Repo, base: string | undefined, options: Options, dirty?: Snapshot) {
  const [snapshot, subject] = await Promise.all([
    takeSnapshot(repo, dirty),
    base === undefined ? sinceHead(repo, false) : sinceFork(repo, base, false),
  ]);
  const [own = null] = await subject.change.after([CONFIG_FILE]);
  const { config, notes } = await subject.chooseConfig(await configOf(own));
  const policy = await policyOf(repo, config, currentTask(repo));
  return {
    subject: { ...subject, notes },
    context: await verifyContext({ repo, policy, options, snapshot }, subject.change),
  };
}
