import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { claude } from '../clients/claude.ts';
import { codex } from '../clients/codex.ts';
import { oneLine } from '../core/text.ts';
import type { JsonFile } from '../workspace/json-file.ts';
import { readUserFile } from '../workspace/user-file.ts';
import type { Entry } from './entries.ts';
import { type Place, userPlace } from './places.ts';

export interface Problem {
  problem: string;
  fix: string;
}

export const NOT_FOUND: Problem = {
  problem: "the team's hook finds no Vigía on this machine",
  fix: 'add Vigía to the project, or install it globally',
};

// Reasons why a client would not run the hooks in a well-formed settings file. It mentions none of them itself.

const SWITCHES = [
  { path: ['disableAllHooks'], off: 'true' },
  { path: ['hooksConfig', 'enabled'], off: 'false' },
  { path: ['env', 'VIGIA_OFF'], off: '1' },
];

export function switchesIn({ name }: Place, settings: JsonFile): Problem[] {
  return SWITCHES.filter(({ path, off }) => String(settings.get(path)) === off).map(({ path }) => ({
    problem: `${name} turns the hook off with "${path.join('.')}"`,
    fix: 'remove that setting',
  }));
}

export function wrongTypesIn({ client, name }: Place, settings: JsonFile): Problem[] {
  if (client !== claude) return [];
  const { issues = [] } = v.safeParse(claudeSettings(), settings.get([]));
  return issues.map((issue) => ({
    problem: `Claude Code skips all of ${name}, because of "${oneLine(v.getDotPath(issue) ?? '')}"`,
    fix: issue.input === undefined ? 'add that key' : `correct its value (${oneLine(issue.message)})`,
  }));
}

/** Common keys whose wrong type makes Claude Code 2.1.358 drop the file. It forgives other hook events and keys. */
function claudeSettings() {
  const keys = (schema: v.GenericSchema, ...names: string[]) =>
    Object.fromEntries(names.map((name) => [name, v.optional(schema)]));
  const object = (entries: v.ObjectEntries = {}) =>
    v.pipe(
      v.unknown(),
      v.check((input) => !Array.isArray(input), 'Expected Object but received Array'),
      v.looseObject(entries),
    );
  const handler = v.variant('type', [
    v.looseObject({ type: v.literal('command'), command: v.string(), ...keys(v.number(), 'timeout') }),
    v.looseObject({ type: v.pipe(v.string(), v.notValue('command')) }),
  ]);
  const groups = v.array(object({ hooks: v.array(handler), ...keys(v.string(), 'matcher') }));
  const modes = v.picklist(['default', 'manual', 'acceptEdits', 'plan', 'auto', 'dontAsk', 'bypassPermissions']);
  const lists = keys(v.array(v.unknown()), 'allow', 'deny', 'ask', 'additionalDirectories');
  return v.looseObject({
    ...keys(v.string(), '$schema', 'model', 'outputStyle', 'apiKeyHelper', 'language'),
    ...keys(
      v.boolean(),
      'disableAllHooks',
      'includeCoAuthoredBy',
      'enableAllProjectMcpServers',
      'alwaysThinkingEnabled',
    ),
    ...keys(v.number(), 'cleanupPeriodDays'),
    ...keys(object(), 'env', 'sandbox', 'attribution'),
    ...keys(object({ ...lists, ...keys(modes, 'defaultMode') }), 'permissions'),
    ...keys(object({ type: v.literal('command'), command: v.string() }), 'statusLine'),
    ...keys(v.pipe(object(), v.record(v.string(), v.union([v.boolean(), v.array(v.string())]))), 'enabledPlugins'),
    ...keys(object(keys(groups, 'PreToolUse', 'PermissionRequest')), 'hooks'),
  });
}

/** Codex files each approval under the hook's place. With no configuration, it has yet to ask. */
export function unapprovedIn({ client, path, name }: Place, entries: readonly Entry[]): Problem[] {
  if (client !== codex) return [];
  const config = readUserFile(join(dirname(userPlace(codex).path), 'config.toml'));
  const keyOf = ({ event, group, index }: Entry) =>
    `${path}:${event.replace(/\B[A-Z]/g, '_$&').toLowerCase()}:${group}:${index}`;
  if (config === undefined || entries.every((entry) => config.includes(keyOf(entry)))) return [];
  return [
    {
      problem: `Codex skips the hooks in ${name} until you approve them`,
      fix: 'start `codex` and trust them when it asks',
    },
  ];
}
