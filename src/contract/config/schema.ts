import * as v from 'valibot';
import { DEFAULT_POLICY } from '../../core/policy.ts';
import { isDate } from './waivers.ts';

const DEFAULTS = DEFAULT_POLICY.config;
const CREDENTIAL_NAME = /token|secret|passw|credential|authorization|cookie|(^|[_-])(api_?)?(key|pat)$/i;
const CREDENTIAL_IN_TEXT = /:\/\/[^/@:\s]+:[^/@$\s]+@|(^--|[?&])[\w-]{0,30}(token|secret|password|api[_-]?key)=[^$]/i;
const USE_A_DATE = 'must be a date such as "2027-03-01"';
const USE_A_VARIABLE = 'looks like a secret, and this file is committed; refer to a variable, as in "${API_TOKEN}"';

const about = <S extends v.GenericSchema>(description: string, schema: S) => v.pipe(schema, v.description(description));
const optional = <S extends v.GenericSchema>(description: string, schema: S) => v.optional(about(description, schema));
const list = <S extends v.GenericSchema>(description: string, item: S) =>
  v.optional(about(description, v.array(item)), []);
const table = <S extends v.GenericSchema>(description: string, value: S) =>
  v.optional(about(description, v.record(v.string(), value)), {});

/** The one description of `vigia.json`: the parser, the JSON Schema and the reference page all come from it. */
export function configSchema(ruleNames: readonly string[]) {
  const text = v.pipe(v.string(), v.regex(/\S/, 'must not be empty'));
  const path = v.pipe(
    v.string(),
    v.regex(/^(?![/!]|(.*\/)?\.\.(\/|$)|\w:|\s*$)/, "must start from the repository's root, without /, ! or .."),
    v.check((value) => !/\\[\w*]/.test(value), 'must use / between folders'),
  );
  const globs = (description: string) => about(description, v.pipe(v.array(path), v.minLength(1, 'must not be empty')));

  const level = v.exactOptional(v.picklist(['error', 'warning', 'off', 'review']));
  const date = v.pipe(v.string(), v.isoDate(USE_A_DATE), v.check(isDate, USE_A_DATE));

  const waiver = v.strictObject({
    rule: optional('A rule, a `rule/kind` or a gate.', text),
    file: optional(
      'The one file in which the rule is waived. Without `fingerprint`, all its findings there are, later ones too.',
      path,
    ),
    fingerprint: optional('A single finding. `rule` and `file` then only describe it.', text),
    reason: about('Why. Reports show it beside the evidence.', text),
    expires: optional('The last day on which it holds, in UTC.', date),
  });

  const frozen = v.strictObject({
    files: globs('The files.'),
    reason: optional('Why. Findings quote it.', text),
  });

  const boundary = v.strictObject({
    from: globs('The importing files, as globs or Java packages.'),
    deny: globs('What they may not import: globs of files, package names or Java packages.'),
    reason: about('Why. Findings quote it, so that the agent looks for the intended way.', text),
  });

  const approval = v.strictObject({
    specs: globs('The files that are approved.'),
    guards: globs('The files that wait for the approval.'),
    fingerprint: optional('Of the approved specs. Written by `vigia approve`.', text),
  });

  const gate = v.strictObject({
    name: about('Its name in reports and waivers.', text),
    run: about('A shell command, run from the root. `{changed}` stands for the changed files.', text),
    timeout: v.optional(
      about(
        'Seconds after which it is stopped and `unknown`.',
        v.pipe(v.number(), v.gtValue(0, 'must be above 0'), v.maxValue(86_400, 'is in seconds, and at most a day')),
      ),
      600,
    ),
  });

  const toolchain = v.strictObject({
    marketplaces: table(
      "By name, as in Claude Code's `extraKnownMarketplaces`.",
      v.looseObject({ source: about('Where it comes from.', v.record(v.string(), v.unknown())) }),
    ),
    plugins: list(
      'Each as `name@marketplace`.',
      v.pipe(v.string(), v.regex(/^\w[\w.-]*@\w[\w.-]*$/, 'must have the form name@marketplace')),
    ),
    mcp: table('Servers by name, as in `.mcp.json`. A secret must be a `${VARIABLE}`.', mcpServer(text)),
    skills: list('Names of skills, or `plugin:skill`.', text),
    tools: table('From a program on `PATH` to the command that installs it.', text),
  });

  return v.strictObject({
    $schema: optional("For editors: the path of Vigía's `vigia.schema.json`.", v.string()),
    version: optional('The version of this format.', v.literal(1)),
    rules: v.optional(
      about(
        'The level of a rule or of one `rule/kind`, which wins over its rule. A kind on the review list is raised only by its own name.',
        v.strictObject(Object.fromEntries(ruleNames.map((name) => [name, level]))),
      ),
      {},
    ),
    ignore: list('Files that no rule looks at.', path),
    tests: list('Files that are tests, beside those that the usual names give away.', path),
    spec: v.optional(about('The file that the observer compares prompts with.', path), DEFAULTS.spec),
    observer: v.optional(about('Whether the observer keeps records.', v.boolean()), DEFAULTS.observer),
    waivers: list('Failures that are accepted. Written by `vigia waive`.', waiver),
    frozen: list('Files whose exported signatures must stay as they are.', frozen),
    boundaries: list('Imports that must not be added.', boundary),
    approval: optional('Files that may change only while the specs are approved.', approval),
    enforce: v.optional(
      about('Deny an edit beforehand for `scope`, `anchor`, `unapproved` or touching this file.', v.boolean()),
      DEFAULTS.enforce,
    ),
    gates: list('Commands that `vigia check` runs.', gate),
    events: list(
      'What the agent is told of when it happens outside its session.',
      v.picklist(['commit', 'branch', 'gate']),
    ),
    toolchain: optional('What every clone is equipped with. Applied by `vigia sync`.', toolchain),
    profile: optional(
      'The last step that was applied. Written by `vigia migrate`.',
      v.pipe(v.number(), v.integer('must be a whole number'), v.minValue(0, 'must not be negative')),
    ),
  });
}

function mcpServer(text: v.GenericSchema<string>) {
  const isPlain = (value: string) => !CREDENTIAL_IN_TEXT.test(value);
  const plain = v.pipe(v.string(), v.check(isPlain, USE_A_VARIABLE));
  const variables = v.pipe(
    v.record(v.string(), plain),
    v.rawCheck(({ dataset, addIssue }) => {
      if (!dataset.typed) return;
      for (const [key, value] of Object.entries(dataset.value)) {
        if (!CREDENTIAL_NAME.test(key) || /^(|\d{1,6}|true|false)$|\$\{\w+(:-)?\}/.test(value)) continue;
        addIssue({
          message: USE_A_VARIABLE,
          path: [{ type: 'unknown', origin: 'value', input: dataset.value, key, value }],
        });
      }
    }),
  );
  return v.pipe(
    v.looseObject({
      command: optional('The program of a local server.', text),
      args: optional('Its arguments.', v.array(plain)),
      env: optional('Its environment.', variables),
      type: optional('The transport, such as `http`. Needed with `url`.', text),
      url: optional('The address of a remote server.', plain),
      headers: optional('Sent to it.', variables),
    }),
    v.check(({ command, type, url }) => Boolean(command || (type && url)), 'needs "command", or "type" and "url"'),
  );
}
