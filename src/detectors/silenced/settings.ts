import type { Check, FileChange, Hit } from '../../core/check.ts';
import { surplus } from '../../core/collections.ts';
import type { LintRule } from '../../core/facts/tooling.ts';
import { withoutMoved } from '../novelty.ts';
import { common } from './common.ts';

export const strictness: Check<'strictness'> = {
  ...common,
  kind: 'strictness',
  why: 'A looser compiler setting makes one error go away by no longer looking for its kind in the whole project.',
  fix: 'Restore the setting, and repair the errors that it reports.',
  needs: ['strictness'],

  find({ before, after, project }) {
    if (!before.exists || !after.exists) return [];
    return after.facts.strictness.flatMap(({ name, isStrict, value, isStrictAnyway }, index) => {
      const old = before.facts.strictness.find((setting) => setting.name === name);
      if (isStrict || !(old ? old.isStrict : value !== undefined) || isStrictAnyway?.(project.read)) return [];
      const line = (value === undefined ? old : after.facts.strictness[index])?.line ?? 1;
      const message =
        value === undefined ? `strict setting removed: ${name}` : `strictness turned off: ${name}: ${value}`;
      return { line, anchor: name, message };
    });
  },
};

export const lintConfig: Check<'lintRules'> = {
  ...common,
  kind: 'lint-config',
  why: 'A rule that is turned off in the settings makes one complaint go away by no longer looking for its kind.',
  fix: 'Restore the rule, and repair what it reports.',
  needs: ['lintRules'],

  find(change) {
    const { before, after } = change;
    if (!before.exists || !after.exists) return [];
    const added = surplus(after.facts.lintRules, before.facts.lintRules, keyOf);
    const removed = surplus(before.facts.lintRules, after.facts.lintRules, keyOf);
    const was = (rule: LintRule, level: LintRule['level']) =>
      removed.some((old) => old.name === rule.name && old.level === level);

    const lowered = added.filter((rule) =>
      rule.level === 'off' ? !was(rule, 'off') : rule.level === 'warning' && was(rule, 'error'),
    );
    const turnedOff = withoutMoved(lowered, change, {
      itemsOf: ({ facts }) => facts.lintRules,
      keyOf,
      traceOf: ({ name }) => name,
    });
    const adoptsRules = added.some(({ level }) => level === 'listed' || level === 'error');
    const isElsewhere = (rule: LintRule) =>
      change.others().some((file) => file.after.facts.lintRules?.some(({ name }) => name === rule.name));
    // With no list at all, the tool's defaults apply.
    const keepsList = after.facts.lintRules.some(({ level }) => level === 'listed');
    const unlisted =
      adoptsRules || !keepsList ? [] : removed.filter((rule) => rule.level === 'listed' && !isElsewhere(rule));

    const loosened = [...turnedOff, ...unlisted.filter(({ name }) => !turnedOff.some((rule) => rule.name === name))];
    if (loosened.length === 0) return [];
    // Whoever takes up new rules, or a new version of a tool, has to settle which of them suit the project.
    const isUpkeep = adoptsRules || removed.some(({ level }) => level === 'off') || change.others().some(isToolchain);
    const told = loosened.filter(({ isAside }) => !isAside && !isUpkeep);
    return told.length > 0 ? hitFor(told) : hitFor(loosened).map((hit) => ({ ...hit, severity: 'review' }));
  },
};

/** Whether a file takes another version of a package, or is a pipeline, which may name one. */
function isToolchain({ before, after }: FileChange): boolean {
  const [old = [], now = []] = [before, after].map(({ text, facts }) => {
    const lines = text.split('\n');
    return facts.dependencies?.map(({ name, line }) => ({ name, text: lines[line - 1]?.replace(/,$/, '') }));
  });
  const upgrades = now.some(({ name, text }) => old.some((other) => other.name === name && other.text !== text));
  return upgrades || (before.exists && after.facts.runner?.steps !== undefined);
}

function keyOf({ name, level, isAside }: LintRule): string {
  return `${name} ${level} ${isAside}`;
}

function hitFor(rules: readonly LintRule[]): Hit[] {
  const names = [...new Set(rules.map(({ name }) => name))].join(', ');
  const what = rules.every(({ level }) => level === 'warning') ? 'lowered to a warning' : 'turned off';
  return rules
    .slice(0, 1)
    .map(({ line }) => ({ line, anchor: names, message: `check ${what} in its settings: ${names}` }));
}
