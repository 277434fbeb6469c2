import { dirname, join } from 'node:path';
import { fieldsOf, textOf } from '../../clients/payload.ts';
import { CLAUDE } from '../../clients/wiring.ts';
import type { JsonFile } from '../../workspace/json-file.ts';
import { type Place, trySettings, userPlace } from './places.ts';

export interface Plugin {
  id: string;
  /** Its hooks, in the shape of a settings file. Missing where the plugin is enabled but not installed. */
  place?: Place;
  root?: string;
}

/** Vigía as a Claude Code plugin, if these settings (the prevailing first) enable it. */
export function enabledPlugin(allSettings: readonly JsonFile[]): Plugin | undefined {
  const states = allSettings.flatMap((settings) => Object.entries(fieldsOf(settings.get(['enabledPlugins']))));
  const [id, enabled] = states.find(([name]) => name.startsWith('vigia@')) ?? [];
  if (!id || !enabled) return undefined;
  const user = userPlace(CLAUDE);
  const registry = trySettings({ ...user, path: join(dirname(user.path), 'plugins/installed_plugins.json') });
  const root = registry instanceof Error ? undefined : textOf(registry.get(['plugins', id, 0, 'installPath']));
  if (!root) return { id };
  return { id, root, place: { ...user, path: join(root, 'hooks/hooks.json'), name: `the plugin ${id}` } };
}
