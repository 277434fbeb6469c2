import { toJsonSchema } from '@valibot/to-json-schema';
import { configSchema } from '../src/contract/config/schema.ts';
import { ruleNames } from '../src/contract/rules.ts';

// test/contract/reference.test.ts compares both outputs with the committed files, and rewrites those when run with -u.

/** The part of JSON Schema that the page shows. */
interface Schema {
  type?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  items?: Schema;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
}

export function jsonSchema() {
  // What JSON Schema cannot say, such as that a value looks like a secret, is left to the parser.
  const schema = toJsonSchema(configSchema(ruleNames()), { ignoreActions: ['check', 'raw_check'] });
  return { $schema: schema.$schema, title: 'vigia.json', ...schema };
}

export function referencePage(): string {
  const schema = jsonSchema() as Schema;
  return [INTRODUCTION, ...sections(schema, ''), ruleSection()].join('\n\n').concat('\n');
}

const INTRODUCTION = `<!-- Generated from src/contract/config/schema.ts by \`npx vitest run test/contract/reference.test.ts -u\`. -->

# Configuration

\`vigia.json\`, at the root of the repository, is optional, and so is every key in it.
[Contracts](contract.md) shows the keys at work.

\`\`\`json
{
  "$schema": "./node_modules/vigia/vigia.schema.json",
  "rules": { "syntax": "warning" },
  "ignore": ["legacy/**"]
}
\`\`\`

- The file is plain JSON, without comments. An unknown key or a bad value is named with its line and column. Commands
  then exit 2; the hook runs the default rules, records nothing, and tells you once.
- The hook obeys the file as it stood at your last prompt, so an agent cannot loosen it in the middle of a turn.
- Globs start at the root and use \`/\`. \`*\` stays within a folder, \`**\` crosses folders, and a folder's name covers
  all that is in it.`;

function sections(object: Schema, path: string): string[] {
  const entries = Object.entries(object.properties ?? {});
  const rows = entries.map(([key, value]) => {
    const fallback = object.required?.includes(key) ? 'required' : defaultOf(value);
    return `| \`${key}\` | ${typeOf(value)} | ${fallback} | ${value.description} |`;
  });
  const table = ['| Key | Type | Default | Meaning |', '|---|---|---|---|', ...rows].join('\n');
  const nested = entries.flatMap(([key, value]) => {
    const { inner, suffix } = contentsOf(value);
    return inner?.properties && key !== 'rules' ? sections(inner, `${path && `${path}.`}${key}${suffix}`) : [];
  });
  return [path ? `## \`${path}\`` : '## Keys', table, ...nested];
}

function contentsOf(value: Schema): { inner?: Schema; suffix: string } {
  if (value.items) return { inner: value.items, suffix: '[]' };
  return value.properties ? { inner: value, suffix: '' } : { inner: value.additionalProperties, suffix: '.NAME' };
}

function typeOf(value: Schema): string | undefined {
  const choices = value.enum ?? ('const' in value ? [value.const] : undefined);
  if (choices) return choices.map((choice) => `\`${JSON.stringify(choice)}\``).join(', ');
  if (value.items) return `list of ${value.items.enum ? typeOf(value.items) : `${value.items.type}s`}`;
  const [first] = Object.values(value.properties ?? {});
  return first?.enum ? `object of ${typeOf(first)}` : value.type;
}

function defaultOf(value: Schema): string {
  return value.default === undefined || typeof value.default === 'object' ? '' : `\`${JSON.stringify(value.default)}\``;
}

function ruleSection(): string {
  const names = ruleNames();
  const rows = names
    .filter((name) => !name.includes('/'))
    .map((rule) => {
      const kinds = names
        .filter((name) => name.startsWith(`${rule}/`))
        .map((name) => `\`${name.slice(rule.length + 1)}\``);
      return `| \`${rule}\` | ${kinds.join(', ')} |`;
    });
  return ['## Names for `rules` and `waivers`\n', '| Rule | Kinds |', '|---|---|', ...rows].join('\n');
}
