import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { claude } from '../../clients/claude.ts';
import { fieldsOf } from '../../clients/payload.ts';
import { groupBy } from '../../core/collections.ts';
import { UserError } from '../../core/errors.ts';
import type { Toolchain } from '../../core/policy.ts';
import { oneLine } from '../../core/text.ts';
import type { FileSource } from '../../engine/whole-change.ts';
import type { Content } from '../../workspace/files.ts';
import { openJson } from '../../workspace/json-file.ts';
import type { Repo } from '../../workspace/repo.ts';

/** One declared thing, and its place in the client's committed files. Skills and tools have none. */
interface Entry {
  file: string;
  section: string;
  name: string;
  value: unknown;
}

function entriesByFile({ marketplaces, plugins, mcp }: Toolchain): Map<string, Entry[]> {
  const place = (file: string, section: string, values: object) =>
    Object.entries(values).map(([name, value]) => ({ file, section, name, value }));
  const entries = [
    ...place(claude.files.shared, 'extraKnownMarketplaces', marketplaces),
    ...place(claude.files.shared, 'enabledPlugins', Object.fromEntries(plugins.map((id) => [id, true]))),
    ...place('.mcp.json', 'mcpServers', mcp),
  ];
  return groupBy(entries, ({ file }) => file);
}

/** A line for each place where the client's files differ from the declaration. */
export async function toolchainDrift(toolchain: Toolchain, read: FileSource): Promise<string[]> {
  const files = [...entriesByFile(toolchain)];
  const contents = await read(files.map(([file]) => file));
  return files.flatMap(([file, entries], index) => {
    const settings = parsedJson(contents[index] ?? null);
    if (!settings) return `${file} cannot be read as JSON`;
    return entries.flatMap(({ section, name, value }) => {
      const actual = fieldsOf(fieldsOf(settings)[section])[name];
      return agrees(actual, value)
        ? []
        : oneLine(`${file}: ${section}.${name} ${actual === undefined ? 'is missing' : 'differs'}`);
    });
  });
}

/** Returns a line for each entry written. Every file is read before any is changed. */
export function syncToolchain(repo: Repo, toolchain: Toolchain): string[] {
  const files = [...entriesByFile(toolchain)].map(([name, entries]) => {
    const json = openJson(join(repo.root, name), { name });
    const misfit = entries.find(({ section }) => Array.isArray(json.get([section])));
    if (misfit) throw new UserError(`${name}: ${misfit.section} must be an object, not a list`);
    return { json, stale: entries.filter((entry) => !agrees(json.get([entry.section, entry.name]), entry.value)) };
  });
  return files.flatMap(({ json, stale }) => {
    for (const { section, name, value } of stale) json.set([section, name], value);
    json.save();
    return stale.map(({ file, section, name }) => oneLine(`${file}: wrote ${section}.${name}`));
  });
}

/** Whatever the order of keys, and whichever parser made the objects. */
function agrees(actual: unknown, declared: unknown): boolean {
  return isDeepStrictEqual(structuredClone(actual), structuredClone(declared));
}

export function parsedJson(content: Content): unknown {
  if (typeof content !== 'string') return content === null ? {} : undefined;
  try {
    return JSON.parse(content.trim() || '{}');
  } catch {
    return undefined;
  }
}
