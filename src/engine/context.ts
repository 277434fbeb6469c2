import { levelOf } from '../contract/config/waivers.ts';
import type { Check, ReadableChange, SessionView } from '../core/check.ts';
import { lazy, memoized } from '../core/lazy.ts';
import type { Policy } from '../core/policy.ts';
import type { Project } from '../core/project.ts';
import { loadChecks } from '../detectors/on-demand.ts';
import { roleOf } from '../languages/roles.ts';
import { loadedLanguages } from '../project/languages.ts';
import { type Tree, treeOf } from '../project/tree.ts';
import { openProject } from '../project/view.ts';
import type { Repo } from '../workspace/repo.ts';
import { createTimer } from '../workspace/timer.ts';
import { loadReader } from './readers.ts';
import { type Limits, type Surroundings, versionsOf } from './versions.ts';

export type { Limits };

/** What files are judged by, and how long that may take. It judges one file at a time, in one state of the project. */
export interface CheckContext extends Surroundings {
  project: Project;
  policy: Policy;
  /** Lets the project answer about all files in the language of this one. */
  loadLanguageOf(path: string): Promise<void>;
  /** Set only in the hook. */
  sessionFor?(path: string): SessionView | undefined;
  checksFor(file: ReadableChange): Promise<readonly Check[]>;
}

interface Options extends Pick<Surroundings, 'onRead'> {
  limits: Limits;
  /** Whether the change is finished. One that is not cannot wait for an index. */
  wholeChange: boolean;
  /** Where the changed files stand among the others. Default: the work tree. */
  tree?: Tree;
  /** Default: by the work tree's index. */
  filesWithFunction?: Project['filesWithFunction'];
}

export function checkContext(repo: Repo, policy: Policy, options: Options): CheckContext {
  const { limits, wholeChange, tree = treeOf(repo), filesWithFunction = indexSearch(repo, wholeChange) } = options;
  const { onRead } = options;
  const { tests } = policy.config;
  const readers = loadedLanguages(loadReader);
  const timer = createTimer(limits.totalMs);

  const fileAt = memoized((path: string) => {
    const [reader, text] = [readers.of(path), project.read(path)];
    const before = { path, role: roleOf(path, tests) };
    return reader && text !== undefined
      ? versionsOf({ before, after: { ...before, text } }, reader, context)
      : undefined;
  });
  const project: Project = openProject({
    tree,
    timer,
    tests,
    filesWithFunction,
    onRead,
    languageOf: (path) => readers.of(path)?.language,
    versionOf: (path) => fileAt(path)?.after,
  });

  const isInForce = (check: Check) => levelOf(policy.config, check) !== 'off' && (check.active?.(policy) ?? true);

  const context: CheckContext = {
    project,
    policy,
    limits,
    timer,
    onRead,
    loadLanguageOf: readers.load,
    sourceAt: (path) => (fileAt(path)?.refusal() ? undefined : fileAt(path)?.sources.after),
    checksFor: async (file) => (await loadChecks(file, policy)).filter(isInForce),
  };
  return context;
}

/** The same context with only some of its checks. */
export function narrowed(context: CheckContext, keeps: (check: Check) => boolean): CheckContext {
  return { ...context, checksFor: async (file) => (await context.checksFor(file)).filter(keeps) };
}

function indexSearch(repo: Repo, mayRefresh: boolean): Project['filesWithFunction'] {
  if (!mayRefresh) return async (fingerprint) => (await import('../project/index-file.ts')).lookUp(repo, fingerprint);
  const search = lazy(async () => {
    const { refreshIndex, searchOf } = await import('../project/function-index.ts');
    return searchOf(() => refreshIndex(repo));
  });
  return async (fingerprint) => (await search())(fingerprint);
}
