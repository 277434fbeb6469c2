import type { Strictness } from '../../core/facts/tooling.ts';
import type { Language, Source } from '../language.ts';
import { jsonEntries, syntaxFaults } from './formats/json.ts';
import { lintRulesIn } from './linters.ts';
import { strictnessOf } from './settings.ts';

const PART_OF_STRICT = [
  'noImplicitAny',
  'noImplicitThis',
  'strictNullChecks',
  'strictFunctionTypes',
  'strictBindCallApply',
  'strictPropertyInitialization',
  'useUnknownInCatchVariables',
];
const OPT_IN = [
  'strict',
  'checkJs',
  'noUncheckedIndexedAccess',
  'exactOptionalPropertyTypes',
  'noImplicitReturns',
  'noImplicitOverride',
  'noFallthroughCasesInSwitch',
  'noUnusedLocals',
  'noUnusedParameters',
];

/** TypeScript 6 made `strict` the default. */
const STRICT_VERSION = /"typescript"\s*:\s*"\W*(?:[6-9]|[1-9]\d)\b/;

export const tsconfig: Language = { facts: { syntaxFaults, lintRules: lintRulesIn(jsonEntries), strictness } };

function strictness(source: Source): Strictness[] {
  const entries = jsonEntries(source);
  const options = entries.filter(({ keys }) => keys[0] === 'compilerOptions');
  // A file without options of its own only lists other projects.
  const defaultsApply = !entries.some(({ path }) => path === 'extends' || path === 'references.path');
  const isStrict = options.some(({ path, value }) => path.endsWith('.strict') && value === 'true');
  const flags = (names: string[], isOff: boolean) =>
    Object.fromEntries(names.map((name) => [name, { strict: true, byDefault: isOff ? false : undefined }]));
  const settings = strictnessOf(options, {
    ...flags(OPT_IN, defaultsApply),
    ...flags(PART_OF_STRICT, defaultsApply && !isStrict),
    noCheck: { strict: false },
  });
  const manifests = [source.path.replace(/[^/]+$/, 'package.json'), 'package.json'];
  const isStrictAnyway: Strictness['isStrictAnyway'] = (read) =>
    manifests.some((path) => STRICT_VERSION.test(read(path) ?? ''));
  const followsDefault = ({ name, value }: Strictness) =>
    value === undefined && ['strict', ...PART_OF_STRICT].includes(name);
  return settings.map((setting) => (followsDefault(setting) ? { ...setting, isStrictAnyway } : setting));
}
