import type { Dependency, RunnerSetup } from '../../core/facts/tooling.ts';
import { maven as surefire } from '../../runners/maven.ts';
import { syntaxFaults } from '../data/xml.ts';
import type { Language, Source } from '../language.ts';
import { type Entry, entry, literal } from './formats/entry.ts';
import { type Element, textOf, xmlElements } from './formats/xml.ts';
import { runnerSettings, strictnessOf } from './settings.ts';

const COMPILER = {
  failOnWarning: { strict: true, byDefault: false },
  'maven.compiler.failOnWarning': { strict: true, byDefault: false },
  '-Werror': { strict: true, byDefault: false },
  failOnError: { strict: true },
};

const CHECKER_OFF =
  /(?:checkstyle|spotbugs|pmd|spotless)(?:-maven)?(?:-plugin\..*configuration|\.check)?\.(?:skip=true|fails?On(?:Violation|Error)=false)$/;

export const maven: Language = {
  facts: {
    syntaxFaults,
    dependencies,
    runner,
    lintRules: (source) =>
      entriesOf(source).flatMap(({ path, value, line }) => {
        const name = CHECKER_OFF.exec(`${path}=${value}`)?.[0].replace(/-.*\./, '.');
        return name ? { name, level: 'off', line, isAside: false } : [];
      }),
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
    const own = `<artifactId>\\s*${literal(artifact)}\\s*<`;
    const signature = new RegExp(`^(?:(?!<(?:dependenc|build>|parent>))[\\s\\S]|<parent>[\\s\\S]*?</parent>)*?${own}`);
    return [{ name: `${group}:${artifact}`, line: element.line, signature, use: { pattern: new RegExp(own) } }];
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
  return { settings: runnerSettings(resolved, surefire) };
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
