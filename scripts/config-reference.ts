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
  const head = ['| Key | Type | Meaning |', '|---|---|---|'];
  return [INTRODUCTION, '', ...head, ...rows(jsonSchema() as Schema, ''), ''].join('\n');
}

const INTRODUCTION = `<!-- Generated from src/contract/config/schema.ts by \`npx vitest run test/contract/reference.test.ts -u\`. -->

# Configuration

\`vigia.json\`, at the root of the repository, is optional, and so is every key in it.
[Rules](rules.md) has the names for \`rules\` and \`waivers\`, and [Contracts](contract.md) has examples.

\`\`\`json
{
  "$schema": "./node_modules/vigia/vigia.schema.json",
  "rules": { "syntax": "warning" },
  "ignore": ["legacy/**"]
}
\`\`\`

- The file is plain JSON, without comments. If it is invalid, commands exit 2 and name the line. The hook tells you once, uses
  the default rules, and stores no prompts.
- The hook sees a change [at your next prompt](contract.md#during-a-turn).
- Globs start at the root and use \`/\`. \`*\` stays within a folder, \`**\` crosses folders, and a folder's name covers
  all that is in it.

## Keys`;

/** A row for each key, followed by those of the keys inside it. */
function rows(object: Schema, prefix: string): string[] {
  return Object.entries(object.properties ?? {}).flatMap(([key, value]) => {
    const note = object.required?.includes(key) ? ', required' : defaultOf(value);
    const { inner, suffix } = contentsOf(value);
    const nested = inner && key !== 'rules' ? rows(inner, `${prefix}${key}${suffix}.`) : [];
    return [`| \`${prefix}${key}\` | ${typeOf(value)}${note} | ${value.description} |`, ...nested];
  });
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

function defaultOf({ default: value }: Schema): string {
  return value === undefined || typeof value === 'object' ? '' : `, default \`${JSON.stringify(value)}\``;
}
