import type { Dependency, RunnerSetup } from '../../core/facts/tooling.ts';
import { debrisIn } from '../code/debris.ts';
import type { Language, Source } from '../language.ts';
import { type Entry, entry } from './formats/entry.ts';
import { type Element, textOf, xmlElements } from './formats/xml.ts';
import { type RunnerKeys, runnerSettings, strictnessOf } from './settings.ts';

const IN_RUNNER = '(?<=(?:surefire|failsafe)-plugin\\.(?:executions\\.execution\\.)?configuration\\.)';

const RUNNER: RunnerKeys = {
  off: new RegExp(
    `(?<=properties\\.)(?:skipTests|skipITs|maven\\.test\\.(?:skip|failure\\.ignore))$|${IN_RUNNER}(?:skip(?:Tests|ITs|Exec)?|testFailureIgnore)$`,
  ),
  exclude: new RegExp(`${IN_RUNNER}excludes\\.exclude$`),
  skip: new RegExp(`${IN_RUNNER}excludedGroups$`),
  pick: new RegExp(`${IN_RUNNER}test$`),
  include: new RegExp(`${IN_RUNNER}includes\\.include$`),
  floor: /(?<=jacoco-maven-plugin\..*\.limit\.)minimum$/,
  retries: /\brerunFailingTestsCount$/,
};

const COMPILER = {
  failOnWarning: { strict: true, byDefault: false },
  'maven.compiler.failOnWarning': { strict: true, byDefault: false },
  '-Werror': { strict: true, byDefault: false },
  failOnError: { strict: true },
};

export const maven: Language = {
  facts: {
    syntaxFaults: debrisIn,
    dependencies,
    runner,
    strictness(source) {
      const entries = entriesOf(source).filter(({ path }) => /maven.compiler/.test(path));
      const flags = entries
        .filter(({ value }) => value === '-Werror')
        .map(({ line }) => entry(['-Werror'], true, line));
      return strictnessOf([...entries, ...flags], COMPILER);
    },
  },
};

function dependencies(source: Source): Dependency[] {
  const visit = (element: Element): Dependency[] => {
    if (element.name !== 'dependency') return element.children.flatMap(visit);
    const [group, artifact, version] = ['groupId', 'artifactId', 'version'].map((name) => textOf(element, name));
    if (!artifact || /^\$\{project\./.test(group ?? '') || /^\$\{project\./.test(version ?? '')) return [];
    // A module names itself before it lists anything.
    const own = `<artifactId>\\s*${artifact.replace(/\W/g, '\\$&')}\\s*<`;
    const signature = new RegExp(`^(?:(?!<(?:dependenc|build>|parent>))[\\s\\S]|<parent>[\\s\\S]*?</parent>)*?${own}`);
    return [{ name: `${group}:${artifact}`, line: element.line, signature }];
  };
  return xmlElements(source).flatMap(visit);
}

function runner(source: Source): RunnerSetup {
  const entries = entriesOf(source);
  const property = (name: string) => entries.find(({ path }) => path === `project.properties.${name}`)?.value;
  const resolved = entries.map((item) => ({
    ...item,
    value: item.value.replace(/\$\{(.+?)\}/g, (all, name) => property(name) ?? all),
  }));
  return { settings: runnerSettings(resolved, RUNNER) };
}

/** A plugin goes by its name. A profile that has to be asked for changes nothing until it is. */
function entriesOf(source: Source): Entry[] {
  const visit = (element: Element, outer: string[]): Entry[] => {
    const { name, children, text, line } = element;
    const isDormant = name === 'profile' && !children.some((child) => textOf(child, 'activeByDefault') === 'true');
    if (isDormant) return [];
    const keys = [...outer, name === 'plugin' ? (textOf(element, 'artifactId') ?? name) : name];
    return children.length > 0 ? children.flatMap((child) => visit(child, keys)) : [entry(keys, text, line)];
  };
  return xmlElements(source).flatMap((root) => visit(root, []));
}
