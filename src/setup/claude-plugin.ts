import { dirname, join } from 'node:path';
import { claude } from '../clients/claude.ts';
import { fieldsOf, textOf } from '../clients/payload.ts';
import type { JsonFile } from '../workspace/json-file.ts';
import { type Place, trySettings, userPlace } from './places.ts';

export interface Plugin {
  id: string;
  /** Where it runs from, and its hooks in the shape of a settings file. Missing if it is not installed. */
  copy?: { root: string; place: Place };
}

/** Vigía as a Claude Code plugin, if these settings (the prevailing first) enable it. */
export function enabledPlugin(allSettings: readonly JsonFile[]): Plugin | undefined {
  const states = allSettings.flatMap((settings) => Object.entries(fieldsOf(settings.get(['enabledPlugins']))));
  const [id, enabled] = states.find(([name]) => name.startsWith('vigia@')) ?? [];
  if (!id || !enabled) return undefined;
  const cached = recorded('installed_plugins.json', 'plugins', id, 0, 'installPath');
  if (!cached) return { id };
  // A plugin inside a marketplace that is a local folder runs in place.
  const folder = recorded('known_marketplaces.json', id.replace('vigia@', ''), 'source', 'path');
  const within = recorded('installed_plugins.json', 'plugins', id, 0, 'entryDeclarations', 'relativeSource');
  const root = folder && within ? join(folder, within) : cached;
  const place = { ...userPlace(claude), path: join(root, 'hooks/hooks.json'), name: `the plugin ${id}` };
  return { id, copy: { root, place } };
}

function recorded(file: string, ...at: (string | number)[]): string | undefined {
  const user = userPlace(claude);
  const records = trySettings({ ...user, path: join(dirname(user.path), 'plugins', file) });
  return records instanceof Error ? undefined : textOf(records.get(at));
}
