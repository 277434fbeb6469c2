import type { Dependency } from '../../core/facts/tooling.ts';
import { type Entry, literal } from './formats/entry.ts';

const LOCAL = /^(?:workspace:|file:|link:|portal:|\.\.?\/)/;
/** The catalogs of pnpm and Bun. */
const CATALOG = /^(?:workspaces\.)?catalogs?\./;
const SECTION = /^(?:d|(?:dev|peer|optional)D)ependencies\./;

/** The packages that a `package.json` or a `pnpm-workspace.yaml` declares. */
export function packagesIn(entries: readonly Entry[]): Dependency[] {
  return entries.flatMap(({ keys, path, value, line }) => {
    const name = CATALOG.test(path) ? keys.at(-1) : SECTION.test(path) && keys[1];
    if (!name || LOCAL.test(value)) return [];
    const signature = new RegExp(`"name"\\s*:\\s*"${literal(name)}"`);
    const pattern = new RegExp(`"${literal(name)}"\\s*:\\s*"(?:[~^<>=*\\d]|catalog:|npm:|latest")`);
    const isAlias = value.startsWith('catalog:') || undefined;
    return { name, line, signature, use: { pattern, manifest: 'package.json' }, isAlias };
  });
}
