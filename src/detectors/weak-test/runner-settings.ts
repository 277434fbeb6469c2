import type { FileChange, Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { RunnerSetting, RunnerSetup } from '../../core/facts/code.ts';
import { clip } from '../../core/text.ts';

/** The rest of the change, which may explain what looks like a loss. */
export interface Context {
  path: string;
  isNew: boolean;
  others(): readonly FileChange[];
  /** Of every file in the change, this one included. */
  setups(): { path: string; before: RunnerSetup; after: RunnerSetup }[];
}

/** Where no test of the project's own lives. */
const NO_TESTS =
  /(?:^|[^\w-])[._]*(?:node_modules|dist|build|out|output|target|coverage|te?mp|cache|vendor|venv|site-packages|generated|fixtures?|testdata|mocks?|snapshots|helpers?|utils|setup|support|examples?|templates?|docs?|bench\w*|stories|abstract\w*)_*(?:$|[^\w.-]|\.(?!test|spec))|(?:^|\/)\\*\.[a-z][\w-]*(?:$|\/)|\.(?:d\.ts|json|md|snap)\W*$|\$\*$/i;
/** Tests that usually belong to another runner. */
const FOREIGN = /\b(?:e2e|playwright|cypress|integration)\b|IT\b|IntegrationTest/;
const ONE_TEST = /[\w\]](?:\\*\.(?:test|spec|cy)\b|_test\.|Tests?\b)|\btest_\w+/;

/** How the settings of a file, or of one command, got weaker. */
export function weakenings(before: RunnerSetting[], after: RunnerSetting[], context: Context, command?: string): Hit[] {
  const added = surplus(after, before, keyOf);
  const removed = surplus(before, after, keyOf);
  const on = command ? ` on ${clip(command, 40)}` : '';
  const hit = ({ name, value, line }: RunnerSetting, message: string, isFact = true): Hit => ({
    line,
    anchor: `${name} ${value}`,
    message,
    ...(isFact ? {} : { severity: 'warning' }),
  });

  const fromAdded = added.flatMap((setting) => {
    const { effect, name, value } = setting;
    const replaced = removed.filter((old) => old.effect === effect && (old.name === name || effect !== 'floor'));
    if (context.isNew && !(effect === 'exclude' && ONE_TEST.test(value))) return [];
    switch (effect) {
      case 'off':
        if (before.some((old) => old.effect === 'off')) return [];
        return hit(setting, `tests can no longer fail the build: ${spell(setting)}${on}`);
      case 'exclude':
        if (!hidesTests(setting, replaced, context)) return [];
        return hit(
          setting,
          `tests excluded from the run: ${spell(setting)}`,
          ONE_TEST.test(value.replace(/\*\w*/g, '')) || !FOREIGN.test(value),
        );
      case 'include': {
        const isNarrow = (other: RunnerSetting) => other.effect !== 'include' || picksOut(other);
        const wasWide = replaced.some((old) => !picksOut(old)) || !before.some((old) => old.effect === 'include');
        if (!wasWide || !after.every(isNarrow)) return [];
        return hit(setting, `the run is narrowed to: ${spell(setting)}`);
      }
      case 'floor': {
        const old = replaced[added.filter((other) => other.name === name).indexOf(setting)];
        if (!old || !(share(value) < share(old.value))) return [];
        return hit(setting, `coverage floor lowered: ${name} ${old.value} → ${value}`);
      }
      default:
        return Number(value) > Number(replaced[0]?.value ?? 0)
          ? hit(setting, `retries hide failures: ${spell(setting)}`, false)
          : [];
    }
  });

  const floor = removed.find(({ effect, value }) => effect === 'floor' && share(value) > 0);
  const isFloorGone =
    floor &&
    !added.some(({ effect }) => effect === 'floor') &&
    !arrivals(context).some(({ effect, value }) => effect === 'floor' && share(value) >= share(floor.value));
  return isFloorGone ? [...fromAdded, hit(floor, `coverage floor removed: ${spell(floor)}`)] : fromAdded;
}

function keyOf({ effect, name, value }: RunnerSetting): string {
  return effect === 'floor' ? `${name} ${share(value)}` : `${effect} ${value || name}`;
}

function spell({ name, value }: RunnerSetting): string {
  return value ? `${name.replace(/^excludes\.|^includes\./, '')} ${value}` : name;
}

/** `0.8` and `80%` are one floor. */
function share(value: string): number {
  return Number.parseFloat(value) / (value.endsWith('%') ? 100 : 1);
}

/** Whether a filter names single tests, rather than a place or a naming convention. */
function picksOut({ name, value }: RunnerSetting): boolean {
  return /name|grep|^-(?:[tkg]|run)$/i.test(name)
    ? !/^\.?\*?$|\$[A-Z]/.test(value)
    : ONE_TEST.test(value.replace(/\*[\w.]*/g, ''));
}

function hidesTests({ value }: RunnerSetting, replaced: readonly RunnerSetting[], context: Context): boolean {
  const pattern = value.replace(/<rootDir>|^\.\//, '');
  if (NO_TESTS.test(pattern) && !ONE_TEST.test(pattern.replace(/abstract\w*/gi, ''))) return false;
  const words = wordsOf(pattern);
  const covers = (text: string) => words.length > 0 && words.every((word) => text.toLowerCase().includes(word));
  // The same exclusion may be spelled anew, or come from another file.
  if (replaced.some((old) => covers(old.value))) return false;
  const departures = context.setups().flatMap(({ before, after }) => surplus(allOf(before), allOf(after), keyOf));
  if (departures.some((old) => old.effect === 'exclude' && covers(old.value))) return false;
  // Tests that arrive with the exclusion never ran here, and those that another run takes over still do.
  const isNewHere = ({ before, after }: FileChange) => covers(after.path) && !(before.exists && covers(before.path));
  if (context.others().some(isNewHere)) return false;
  const commands = context
    .setups()
    .flatMap(({ before, after }) => surplus(runsOf(after), runsOf(before), ({ command }) => command));
  const takers = [
    ...arrivals(context)
      .filter(({ effect }) => effect === 'include')
      .map((other) => other.value),
    ...commands.map(({ command }) => command),
  ];
  return !takers.some(covers);
}

/** What tells a pattern from others. */
function wordsOf(pattern: string): string[] {
  const words = pattern.toLowerCase().match(/[a-z][a-z\d]+/g) ?? [];
  return words.filter((word) => !/^(?:src|tests?|spec|not|[cm]?[jt]sx?|java|class|py)$/.test(word));
}

function arrivals(context: Context): RunnerSetting[] {
  return context.setups().flatMap(({ before, after }) => surplus(allOf(after), allOf(before), keyOf));
}

function runsOf({ scripts = [], steps = [] }: RunnerSetup) {
  return [...scripts, ...steps];
}

function allOf(setup: RunnerSetup): RunnerSetting[] {
  return [...setup.settings, ...runsOf(setup).flatMap(({ settings }) => settings)];
}
