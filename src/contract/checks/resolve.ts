import type { Alias } from '../../core/policy.ts';

const SCRIPT_EXTENSION = /\.[cm]?[jt]sx?$/;
const EXTENSIONS = ['ts', 'tsx', 'mts', 'cts', 'js', 'jsx', 'mjs', 'cjs'];

/** The package names and the paths that an import may lead to. Nothing is read, so the file need not exist yet. */
export function placesOf(name: string, importer: string, aliases: readonly Alias[]): string[] {
  const bare = name.replace(/\?.*/, '');
  if (/^\.\.?(\/|$)/.test(bare)) return spellings(normalized(`${importer}/../${bare}`));
  const builtin = bare.replace(/^node:/, '');
  return [...aliased(bare, importer, aliases).flatMap(spellings), builtin, `node:${builtin}`];
}

/** As in TypeScript, the nearest configuration wins, and within it the most specific pattern. */
function aliased(name: string, importer: string, aliases: readonly Alias[]): string[] {
  const matches = aliases.flatMap(({ scope, pattern, targets }) => {
    const [prefix = '', suffix] = pattern.split('*');
    const fits = suffix === undefined ? name === prefix : name.startsWith(prefix) && name.endsWith(suffix);
    if (!fits || !importer.startsWith(scope)) return [];
    const rest = name.slice(prefix.length, name.length - (suffix?.length ?? 0));
    return { rank: scope.length * 1000 + prefix.length, places: targets.map((target) => target.split('*').join(rest)) };
  });
  const best = Math.max(...matches.map(({ rank }) => rank));
  return matches.filter(({ rank }) => rank === best).flatMap(({ places }) => places.map(normalized));
}

function spellings(path: string): string[] {
  const stem = path.replace(SCRIPT_EXTENSION, '');
  return [path, ...EXTENSIONS.flatMap((extension) => [`${stem}.${extension}`, `${stem}/index.${extension}`])];
}

function normalized(path: string): string {
  const parts: string[] = [];
  for (const part of path.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}
