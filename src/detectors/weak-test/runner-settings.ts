import type { Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { Effect, RunnerSetting } from '../../core/facts/tooling.ts';
import { keyOf } from '../invocations.ts';
import { type Context, patternsOf } from './runner-context.ts';
import { hidesTests, leftOut } from './runner-filters.ts';

/** The settings of one effect. */
interface Difference {
  before: RunnerSetting[];
  after: RunnerSetting[];
  added: RunnerSetting[];
  removed: RunnerSetting[];
}

const NARROWED = 'the run is narrowed to some tests';

const JUDGES: Record<Effect, (difference: Difference, context: Context) => Hit[]> = {
  off: (difference) => switchedOn(difference, 'tests are skipped or their failures ignored'),
  'ignore-failure': (difference) => switchedOn(difference, 'failing tests no longer fail the run'),
  update: (difference) => switchedOn(difference, 'snapshots are rewritten instead of compared'),
  root: narrowings,
  exclude: exclusions,
  skip: exclusions,
  include: narrowings,
  pick({ before, added }) {
    const first = added.find(({ pattern }) => pattern.isSelective);
    return first && before.length === 0 ? [hit(first, NARROWED)] : [];
  },
  floor: lowerings,
  retries: ({ added, removed }) =>
    added
      .filter(({ amount }) => amount > (removed[0]?.amount ?? 0))
      .map((setting) => ({ ...hit(setting, 'retries can hide a failure'), severity: 'warning' })),
};

/** How the settings of a file, or of one command, got weaker. */
export function weakenings(old: readonly RunnerSetting[], now: readonly RunnerSetting[], context: Context): Hit[] {
  return Object.entries(JUDGES).flatMap(([effect, judge]) => {
    const [before = [], after = []] = [old, now].map((side) => side.filter((setting) => setting.effect === effect));
    // A new file takes nothing away, unless it singles out a test.
    const added = surplus(after, before, keyOf).filter(
      ({ pattern }) => !context.isNew || (effect === 'exclude' && pattern.namesTest),
    );
    return judge({ before, after, added, removed: surplus(before, after, keyOf) }, context);
  });
}

function hit({ name, value, line }: RunnerSetting, what: string): Hit {
  const setting = `${name} ${value}`.trim();
  return { line, anchor: setting, message: `${what}: ${setting}` };
}

function switchedOn({ added, removed }: Difference, what: string): Hit[] {
  // One that replaces another is the same thing in other words.
  return added.slice(removed.length).map((setting) => hit(setting, what));
}

function exclusions({ added }: Difference, context: Context): Hit[] {
  return added
    .filter((setting) => hidesTests(setting, context))
    .map((setting) => ({
      ...hit(setting, 'tests excluded from the run'),
      severity: setting.pattern.namesOtherSuite ? 'warning' : undefined,
    }));
}

function narrowings({ before, after, added, removed }: Difference, context: Context): Hit[] {
  const changed = added[0] ?? removed[0];
  if (!changed || after.length === 0) return [];
  // A run of its own for what another run now leaves out takes nothing from that one.
  const excluded = patternsOf(context.added().settings, 'exclude');
  if (before.length === 0 && after.every(({ value }) => excluded.some(({ isNamedIn }) => isNamedIn(value)))) return [];
  if (before.length === 0 && after.every(({ pattern }) => pattern.namesTest)) return [hit(changed, NARROWED)];
  const lost = (before.length === 0 || removed.length > 0) && leftOut(before, after, context);
  if (!lost) return [];
  const message = `${changed.name} no longer covers ${lost}`;
  // What a runner finds by default is only inferred.
  return [{ line: changed.line, anchor: changed.name, message, severity: before.length === 0 ? 'warning' : undefined }];
}

function lowerings({ added, removed }: Difference, context: Context): Hit[] {
  const unpaired = new Set(added);
  const lowered = removed.flatMap((old): Hit | [] => {
    const now = [...unpaired].find(({ name }) => name === old.name);
    if (!now || !unpaired.delete(now) || !(now.amount < old.amount)) return [];
    return {
      line: now.line,
      anchor: now.name,
      message: `coverage floor lowered: ${now.name} ${old.value} → ${now.value}`,
    };
  });
  const hasTarget = ({ pattern }: RunnerSetting) => !pattern.isSelective || context.files().some(pattern.matches);
  const gone = added.length === 0 && removed.find((old) => old.amount > 0 && hasTarget(old));
  const hasMoved =
    gone && context.added().settings.some((other) => other.effect === 'floor' && other.amount >= gone.amount);
  return gone && !hasMoved ? [hit(gone, 'coverage floor removed')] : lowered;
}
