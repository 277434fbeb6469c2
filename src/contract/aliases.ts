import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { dirname, join, posix, relative, resolve, sep } from 'node:path';
import { parse } from 'jsonc-parser';
import { matchesAny } from '../core/globs.ts';
import type { Alias, Boundary } from '../core/policy.ts';
import { isVendored } from '../core/roles.ts';
import { readContent, statOf } from '../workspace/files.ts';
import { git, records } from '../workspace/git.ts';
import type { Repo } from '../workspace/repo.ts';

interface Manifest {
  name?: unknown;
  imports?: object;
  workspaces?: string[] | { packages?: string[] };
}

interface TsConfig {
  extends?: string | string[];
  compilerOptions?: { baseUrl?: string; paths?: object };
}

/** Folders are absolute. */
interface Resolution {
  baseUrl?: string;
  paths?: { map: object; folder: string };
}

const SOURCES = ['package.json', 'tsconfig*.json', 'jsconfig.json', '*.java'];
const MAX_EXTENDS = 10;

/** Every name, other than a relative path, by which one file of the repository can import another. */
export async function readAliases(repo: Repo, boundaries: readonly Boundary[]): Promise<Alias[]> {
  const pathspecs = SOURCES.map((name) => `:(glob)**/${name}`);
  const listed = await git(repo, ['ls-files', '-z', '--cached', '--others', '--exclude-standard', '--', ...pathspecs]);
  const paths = records(listed).filter((path) => !isVendored(path));
  const denied = boundaries.flatMap(({ deny }) => deny);
  const members = await workspaceGlobs(repo);

  const aliases = paths.flatMap((path) => {
    if (path.endsWith('.java')) return matchesAny(denied, path) ? javaAliases(path) : [];
    return path.endsWith('package.json') ? packageAliases(repo, path, members) : compilerAliases(repo, path);
  });
  return relevant([...new Map(aliases.map((alias) => [JSON.stringify(alias), alias])).values()], boundaries);
}

/** Every event loads these, so they are only those that could lead across a boundary, or override one that does. */
function relevant(aliases: readonly Alias[], boundaries: readonly Boundary[]): Alias[] {
  const stem = (glob: string) => glob.replace(/^\.\/|[*?[{(].*/g, '');
  const meets = (globs: readonly string[], other: string) =>
    globs.some((glob) => stem(glob).startsWith(stem(other)) || stem(other).startsWith(stem(glob)));
  const usable = aliases.filter(({ scope }) => boundaries.some(({ from }) => meets(from, scope)));
  const crossing = usable.filter(({ targets }) =>
    targets.some((target) => boundaries.some(({ deny }) => meets(deny, target))),
  );
  const patterns = crossing.map(({ pattern }) => pattern);
  return usable.filter(({ pattern }) => meets(patterns, pattern));
}

function javaAliases(path: string): Alias[] {
  const [, name] = /(?:.*\bsrc\/\w+\/java\/|(?:^|.*?\/)(?:src|java)\/|^)(.+)\/[^/]+$/.exec(path) ?? [];
  return name ? [{ scope: '', pattern: `${name}/*`, targets: [`${posix.dirname(path)}/*.java`] }] : [];
}

async function workspaceGlobs(repo: Repo): Promise<string[]> {
  const { workspaces } = readJson<Manifest>(join(repo.root, 'package.json'));
  const pnpm = readContent(join(repo.root, 'pnpm-workspace.yaml'));
  const ofPnpm = typeof pnpm === 'string' && (await import('yaml')).parseDocument(pnpm).toJS()?.packages;
  const globs = stringsIn([workspaces, ofPnpm]).filter((glob) => !glob.startsWith('!'));
  return globs.map((glob) => posix.join(glob, 'package.json'));
}

function packageAliases(repo: Repo, path: string, members: readonly string[]): Alias[] {
  const { name, imports = {} } = readJson<Manifest>(join(repo.root, path));
  const scope = folderOf(path);
  const internal = Object.entries(imports ?? {}).map(([pattern, target]) => {
    const targets = stringsIn(target).map((one) => (one.startsWith('.') ? posix.join(scope, one) : one));
    return { scope, pattern, targets };
  });
  if (typeof name !== 'string' || !matchesAny(members, path)) return internal;
  // A package's `exports` lead to what is built; boundaries are drawn round the sources.
  return [
    ...internal,
    { scope: '', pattern: name, targets: [scope, `${scope}src`] },
    { scope: '', pattern: `${name}/*`, targets: [`${scope}*`, `${scope}src/*`] },
  ];
}

function compilerAliases(repo: Repo, path: string): Alias[] {
  const { baseUrl, paths } = resolutionOf(join(repo.root, path), MAX_EXTENDS);
  const root = baseUrl ?? paths?.folder ?? '';
  const entries = [...Object.entries(paths?.map ?? {}), ...(baseUrl ? [['*', '*']] : [])];
  const alias = (pattern: string, targets: string[]) => ({
    scope: folderOf(path),
    pattern,
    targets: targets.map((target) => relative(repo.root, resolve(root, target)).replaceAll(sep, '/')),
  });
  return entries.flatMap(([pattern, targets]) => {
    if (pattern !== '*') return alias(pattern, stringsIn(targets));
    // A catch-all would claim every package too, so it stands only for what its folder holds.
    return stringsIn(targets).flatMap((target) =>
      entriesOf(resolve(root, target.replace(/\*.*/, ''))).flatMap((entry) => {
        const names = entry.isDirectory()
          ? [entry.name, `${entry.name}/*`]
          : (/^.+(?=\.[jt]sx?$)/.exec(entry.name) ?? []);
        return names.map((name) => alias(name, [target.split('*').join(name)]));
      }),
    );
  });
}

function resolutionOf(file: string, depth: number): Resolution {
  const { extends: parents, compilerOptions } = readJson<TsConfig>(file);
  const folder = dirname(file);
  const inherited = stringsIn(depth > 0 && parents).flatMap((name) => parentConfig(folder, name) ?? []);
  const resolution: Resolution = Object.assign({}, ...inherited.map((parent) => resolutionOf(parent, depth - 1)));
  if (typeof compilerOptions?.baseUrl === 'string') resolution.baseUrl = resolve(folder, compilerOptions.baseUrl);
  if (compilerOptions?.paths) resolution.paths = { map: compilerOptions.paths, folder };
  return resolution;
}

function parentConfig(folder: string, name: string): string | undefined {
  const start = name.startsWith('.') ? join(folder, name) : join(folder, 'node_modules', name);
  const file = [start, `${start}.json`, join(start, 'tsconfig.json')].find((candidate) => statOf(candidate)?.isFile());
  if (file) return realpathSync(file);
  return name.startsWith('.') || folder === dirname(folder) ? undefined : parentConfig(dirname(folder), name);
}

function entriesOf(folder: string) {
  const entries = existsSync(`${folder}/.`) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter(({ name }) => !name.startsWith('.') && name !== 'node_modules');
}

function readJson<T>(file: string): Partial<T> {
  const text = readContent(file);
  return (typeof text === 'string' && parse(text)) || {};
}

/** These files come in many shapes, and nobody has validated them. */
function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : [];
}

function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}
