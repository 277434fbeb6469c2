import type { Change, Check, Hit } from '../../core/check.ts';
import type { Module, Reference } from '../../core/facts/modules.ts';
import { baseName } from '../../core/text.ts';
import { newReferences } from './lookup.ts';

const MANIFEST =
  /^(?:package(?:-lock)?\.json|go\.(?:mod|sum)|deno\.jsonc?|.*(?:[.-]lock\b|requirements|\.config\.).*|.*\.toml|setup\.\w+)$/;

export const undeclaredImport: Check<'module'> = {
  rule: 'new-dep',
  kind: 'undeclared',
  severity: 'warning',
  why: 'A package that no manifest declares is missing after a clean install, and a guessed name may belong to anyone.',
  fix: 'Check that it is the package that you mean, declare it and tell the person. Otherwise use what the project has.',
  roles: ['source', 'test'],
  needs: ['module'],
  readsProject: true,

  async find(change) {
    const { before, after, project } = change;
    const undeclared = new Map<string, Reference>();
    for (const reference of newReferences(before, after).filter(({ need }) => need === 'required')) {
      const target = project.resolve(after.path, reference);
      if (target.kind === 'package' && !undeclared.has(target.name) && !target.isDeclared())
        undeclared.set(target.name, reference);
    }
    const hits: Hit[] = [];
    for (const [name, { line }] of undeclared) {
      const severity = await severityFor(name, change);
      if (severity)
        hits.push({
          line,
          anchor: name,
          message: `${name} is imported, and no manifest here declares it`,
          severity,
          tell: 'moved-on',
        });
    }
    return hits;
  },
};

/** Nothing for a package that the project imported before, or that may be one of its own folders. */
async function severityFor(name: string, change: Change): Promise<Hit['severity']> {
  const { project } = change;
  const isOwn = (path: string) => `/${path}`.includes(`/${name}/`) || baseName(path) === `${name}.py`;
  if ((await project.trackedPaths()).some(isOwn)) return undefined;

  const word = new RegExp(`(?<![\\w/-])${name.replace(/\W/g, '\\$&')}(?![\\w-])`);
  const mentions = (await project.filesWith(name)).filter(({ role, text }) => role !== 'fixture' && word.test(text));
  const changed = new Map([change, ...change.others()].map((file) => [file.after.path, file.before]));
  const imports = (path: string, module: Module | undefined) =>
    module?.references().some((reference) => {
      const target = reference.specifier.startsWith(name) && project.resolve(path, reference);
      return target && target.kind === 'package' && target.name === name && !target.isDeclared();
    });
  const wasImported = ({ path }: { path: string }) => {
    change.tick();
    const before = changed.get(path);
    return imports(path, before ? before.whole().module : project.moduleAt(path));
  };
  const hasLeft = [...changed.values()].some((old) => word.test(old.text) && imports(old.path, old.whole().module));
  if (hasLeft || mentions.some(wasImported)) return undefined;
  // It comes with another package, or another part of the workspace has it.
  return mentions.some(({ path }) => MANIFEST.test(baseName(path))) ? 'review' : 'warning';
}
