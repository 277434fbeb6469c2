import { lazy, memoized } from '../../core/lazy.ts';
import { foldersAbove, joinPath } from '../../core/paths.ts';
import { parseJson } from '../../core/text.ts';
import type { Files } from '../modules/system.ts';

/** Nobody has validated it. */
type Manifest = Record<string, unknown>;

const SECTIONS = ['dependencies', 'devDependencies', 'peerDependencies', 'optionalDependencies', 'engines'];
/** How many folders deep `**` is followed in a workspace's pattern. */
const ANY_DEPTH = 3;

/** What the project's `package.json` files say. */
export function packagesIn(files: Files) {
  const manifestAt = memoized(
    (folder: string) => (parseJson(files.read(joinPath(folder, 'package.json'))) ?? undefined) as Manifest | undefined,
  );
  const above = (path: string) => foldersAbove(path).filter(manifestAt);

  const foldersIn = (folder: string) =>
    files.list(folder).flatMap((name) => (/^(?!\.|node_modules).*\/$/.test(name) ? joinPath(folder, name) : []));
  const below = (folder: string, depth: number): string[] =>
    depth > 0 ? [folder, ...foldersIn(folder).flatMap((each) => below(each, depth - 1))] : [folder];
  const expand = (pattern: string) =>
    pattern
      .split('/')
      .reduce(
        (folders, part) =>
          folders.flatMap((folder) =>
            part.includes('*') ? below(folder, part === '**' ? ANY_DEPTH : 1) : joinPath(folder, part),
          ),
        [''],
      );

  const workspace = lazy(() => {
    const listed =
      /^packages:((?:.*\n?)(?:[ \t#-].*\n?|\n)*)/m.exec(files.read('pnpm-workspace.yaml') ?? '')?.[1] ?? '';
    const patterns = [
      ...stringsIn(manifestAt('')?.workspaces),
      ...(listed.replace(/#.*/g, '').match(/[!\w.*@][^\s'",\]]*/g) ?? []),
    ];
    const folders = patterns.filter((pattern) => !pattern.startsWith('!')).flatMap(expand);
    return new Map(folders.map((folder) => [manifestAt(folder)?.name, folder]));
  });

  const isListed = (name: string, importer: string) =>
    above(importer).some((folder) => SECTIONS.some((key) => Object.hasOwn(Object(manifestAt(folder)?.[key]), name)));

  return {
    /** The folder of a package that is part of the project. */
    folderOf: (name: string, importer: string) =>
      above(importer).find((folder) => manifestAt(folder)?.name === name) ?? workspace().get(name),

    /** Where `imports` sends a specifier that starts with `#`. */
    internal(specifier: string, importer: string): string[] {
      const [folder = ''] = above(importer);
      const entries = Object.entries(manifestAt(folder)?.imports ?? {});
      const aliases = entries.map(([pattern, to]) => ({
        pattern,
        targets: stringsIn(to).map((one) => joinPath(folder, one)),
      }));
      return aliased(specifier, aliases);
    },

    isListed,
    declares: (name: string, importer: string) =>
      above(importer).length === 0 ||
      foldersAbove(importer).some((folder) => files.list(folder).some((entry) => entry.startsWith('deno.json'))) ||
      [name, `@types/${name.replace(/^@(.*)\//, '$1__')}`].some((each) => isListed(each, importer)),
  };
}

/** The places that the most specific of some patterns gives a specifier, whether or not there is a file. */
export function aliased(specifier: string, aliases: readonly { pattern: string; targets: string[] }[]): string[] {
  const fitting = aliases.flatMap(({ pattern, targets }) => {
    const [prefix = '', suffix] = pattern.split('*');
    const fits =
      suffix === undefined ? specifier === prefix : specifier.startsWith(prefix) && specifier.endsWith(suffix);
    const rest = specifier.slice(prefix.length, specifier.length - (suffix?.length ?? 0));
    // A catch-all would claim every package too.
    return fits && prefix ? { prefix, places: targets.map((target) => target.split('*').join(rest)) } : [];
  });
  return fitting.sort((a, b) => b.prefix.length - a.prefix.length)[0]?.places ?? [];
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value ? Object.values(value).flatMap(stringsIn) : [];
}
