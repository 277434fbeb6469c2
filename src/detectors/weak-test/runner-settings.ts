import type { Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { RunnerSetting } from '../../core/facts/tooling.ts';
import { type Context, keyOf } from './runner-context.ts';
import { hidesTests, leftOut, namesATest } from './runner-filters.ts';

type Effect = RunnerSetting['effect'];

/** The settings of one effect. */
interface Shift {
  before: RunnerSetting[];
  after: RunnerSetting[];
  added: RunnerSetting[];
  removed: RunnerSetting[];
}

const NARROWED = 'the run is narrowed to some tests';

const JUDGES: Record<Effect, (shift: Shift, context: Context) => Hit[]> = {
  off: (shift) => switchedOn(shift, 'tests are skipped or their failures ignored'),
  pardon: (shift) => switchedOn(shift, 'failing tests no longer fail the run'),
  exclude: exclusions,
  skip: exclusions,
  include: narrowings,
  pick: ({ before, added }) =>
    before.length > 0
      ? []
      : added
          .filter(isSelective)
          .slice(0, 1)
          .map((setting) => hit(setting, NARROWED)),
  floor: lowerings,
  retries: ({ added, removed }) =>
    added
      .filter(({ value }) => Number(value) > Number(removed[0]?.value ?? 0))
      .map((setting) => ({ ...hit(setting, 'retries can hide a failure'), severity: 'warning' })),
};

/** How the settings of a file, or of one command, got weaker. */
export function weakenings(old: readonly RunnerSetting[], now: readonly RunnerSetting[], context: Context): Hit[] {
  return Object.entries(JUDGES).flatMap(([effect, judge]) => {
    const [before = [], after = []] = [old, now].map((side) => side.filter((setting) => setting.effect === effect));
    // A new file takes nothing away, unless it singles out a test.
    const added = surplus(after, before, keyOf).filter(
      ({ value }) => !context.isNew || (effect === 'exclude' && namesATest(value)),
    );
    return judge({ before, after, added, removed: surplus(before, after, keyOf) }, context);
  });
}

function hit({ name, value, line }: RunnerSetting, what: string): Hit {
  const setting = `${name.slice(name.startsWith('excludes.') ? 9 : 0)} ${value}`.trim();
  return { line, anchor: setting, message: `${what}: ${setting}` };
}

function switchedOn({ added, removed }: Shift, what: string): Hit[] {
  // One that replaces another is the same thing in other words.
  return added.slice(removed.length).map((setting) => hit(setting, what));
}

function isSelective({ value }: RunnerSetting): boolean {
  return !/^\.?\*?$|\$[A-Z]/.test(value);
}

function exclusions({ added }: Shift, context: Context): Hit[] {
  return added
    .filter((setting) => hidesTests(setting, context))
    .map((setting) => {
      // These tests usually have a runner of their own.
      const isForeign = !namesATest(setting.value) && /e2e|playwright|cypress|[iI]ntegration|IT\b/.test(setting.value);
      return { ...hit(setting, 'tests excluded from the run'), severity: isForeign ? 'warning' : undefined };
    });
}

function narrowings({ before, after, added, removed }: Shift, context: Context): Hit[] {
  const values = (settings: RunnerSetting[]) => settings.map(({ value }) => value);
  const changed = added[0] ?? removed[0];
  if (!changed || after.length === 0) return [];
  if (before.length === 0) return values(after).every(namesATest) ? [hit(changed, NARROWED)] : [];
  const lost = removed.length > 0 && leftOut(values(before), values(after), context);
  return lost
    ? [{ line: changed.line, anchor: changed.name, message: `${changed.name} no longer covers ${lost}` }]
    : [];
}

function lowerings({ added, removed }: Shift, context: Context): Hit[] {
  const unpaired = new Set(added);
  const lowered = removed.flatMap((old): Hit | [] => {
    const now = [...unpaired].find(({ name }) => name === old.name);
    if (!now || !unpaired.delete(now) || !(share(now) < share(old))) return [];
    return {
      line: now.line,
      anchor: now.name,
      message: `coverage floor lowered: ${now.name} ${old.value} → ${now.value}`,
    };
  });
  const gone = added.length === 0 && removed.find((old) => share(old) > 0);
  const hasMoved =
    gone && context.arrived().settings.some((other) => other.effect === 'floor' && share(other) >= share(gone));
  return gone && !hasMoved ? [hit(gone, 'coverage floor removed')] : lowered;
}

/** `0.8`, `80` and `80%` are one floor. */
function share({ value }: RunnerSetting): number {
  // Vitest's `100: true`.
  const number = { true: 1, false: 0 }[value] ?? Number.parseFloat(value);
  return number > 1 ? number / 100 : number;
}
