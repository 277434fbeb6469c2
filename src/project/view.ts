import { lazy, memoized } from '../core/lazy.ts';
import type { Project, ProjectFile } from '../core/project.ts';
import { isVendored } from '../core/roles.ts';
import { baseName } from '../core/text.ts';
import type { Language } from '../languages/language.ts';
import { roleOf } from '../languages/roles.ts';
import type { Timer } from '../workspace/timer.ts';
import { filesIn } from './files.ts';
import { moduleGraph } from './graph.ts';
import type { Tree } from './tree.ts';

interface Parts extends Pick<Project, 'filesWithFunction' | 'versionOf'> {
  tree: Tree;
  timer: Timer;
  /** The configuration's further tests. */
  tests: readonly string[];
  languageOf(path: string): Language | undefined;
  /** Called with each file that a reference is found to lead to. */
  onRead?(path: string): void;
}

/** One look at a project. No check is charged for the time that git or the index takes. */
export function openProject(parts: Parts): Project {
  const { tree, timer, tests, languageOf, filesWithFunction, versionOf, onRead } = parts;
  const onDisk = filesIn(tree);
  // Several checks look through the same package.
  const files = Object.assign(onDisk, { read: memoized(onDisk.read) });
  const graph = moduleGraph(files, languageOf);
  const readAll = (list: () => Promise<string[]>) =>
    timer.exempt(async () =>
      (await list()).flatMap((path): ProjectFile | [] => {
        const text = isVendored(path) ? undefined : files.read(path);
        return text === undefined ? [] : { path, role: roleOf(path, tests), text };
      }),
    );
  const filesNamed = memoized((name: string) => readAll(() => tree.paths(name)));
  // A check that reaches the second phase asks again.
  const pathsWith = memoized((texts: string) => tree.pathsWith(texts.split('\0')));
  const ignoresAny = memoized((paths: string) => tree.ignoresAny(paths.split('\0').filter(Boolean)));

  return {
    ...graph,
    resolve(importer, reference) {
      const target = graph.resolve(importer, reference);
      if (target.kind === 'found') for (const path of target.paths) onRead?.(path);
      return target;
    },
    read: files.read,
    versionOf,
    trackedPaths: lazy(() => timer.exempt(tree.trackedPaths)),
    manifestsBeside: async (manifest) => (await filesNamed(baseName(manifest))).filter(({ path }) => path !== manifest),
    filesWith: async (...texts) => (texts.length > 0 ? readAll(() => pathsWith(texts.join('\0'))) : []),
    filesWithFunction: (fingerprint) => timer.exempt(() => filesWithFunction(fingerprint)),
    ignoresAny: (paths) => timer.exempt(() => ignoresAny(paths.join('\0'))),
  };
}
