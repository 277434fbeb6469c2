import type { Change, Version } from '../../core/check.ts';
import type { Modifier, Test } from '../../core/facts/tests.ts';
import { compareFile } from './match/compare.ts';
import { formerSelves } from './match/elsewhere.ts';
import { isWithin } from './match/tests.ts';

export interface Modified {
  test: Test;
  /** Nothing for a new test. */
  former?: Test;
  /** Those of the wanted effects that it has, and that it had. */
  now: Modifier[];
  before: Modifier[];
}

export interface Culprit extends Modified {
  modifier: Modifier;
  owner: Test;
}

/** The tests and suites that have a modifier with one of these effects, suites first. */
export function modified(change: Change<'tests'>, ...effects: Modifier['effect'][]): Modified[] {
  const of = (test: Test | undefined) => test?.modifiers.filter(({ effect }) => effects.includes(effect)) ?? [];
  const tests = change.after.facts.tests.filter(
    (test) => (test.kind === 'test' || test.kind === 'suite') && of(test).length > 0,
  );
  if (tests.length === 0) return [];
  const { pairs } = compareFile(change, change.tick);
  // What was a plain method did not run before either.
  const declares = ({ facts }: Version, name: string) => facts.declarations?.filter((each) => each.name === name) ?? [];
  const wasDormant = ({ kind, title, line }: Test) =>
    kind === 'test' &&
    declares(change.after, title).some((each) => each.line === line) &&
    declares(change.before, title).length > 0;
  const formers = new Map(pairs.map(({ before, after }) => [after, before]));

  // A new test in a suite that was already off, or focused, changes nothing.
  const inherited = new Set(
    tests.flatMap((test) =>
      test.kind === 'suite' && of(formers.get(test)).length >= of(test).length ? of(test).map(({ line }) => line) : [],
    ),
  );
  const isNews = (test: Test) =>
    formers.has(test) || (!wasDormant(test) && of(test).some(({ line }) => !inherited.has(line)));
  const arrivals = formerSelves(
    change,
    tests.filter((test) => test.kind === 'test' && !formers.has(test) && isNews(test)),
  );
  return tests.filter(isNews).map((test) => {
    const former = formers.get(test) ?? arrivals.get(test);
    return { test, former, now: of(test), before: of(former) };
  });
}

/**
 * Keeps the entries whose modifier is a finding, and names each by the outermost suite that has it. A suite answers
 * for itself only where none of its tests is in sight to do so.
 */
export function culprits(all: readonly Modified[], blame: (entry: Modified) => Modifier | undefined): Culprit[] {
  const tests = all.filter(({ test }) => test.kind === 'test');
  return all.flatMap((entry) => {
    const { test, former } = entry;
    const modifier = blame(entry);
    if (!modifier) return [];
    const answers =
      test.kind === 'test' || (former && !tests.some((member) => member.former && isWithin(member.test, test)));
    const owner = all.find(({ now }) => now.some(({ line, text }) => line === modifier.line && text === modifier.text));
    return answers ? [{ ...entry, modifier, owner: owner?.test ?? test }] : [];
  });
}
