import type { Dependency, LintRule, Strictness } from '../../core/facts/tooling.ts';
import { syntaxFaults } from '../data/xml.ts';
import type { Language, Source } from '../language.ts';
import { entry, literal } from './formats/entry.ts';
import { type Element, xmlElements } from './formats/xml.ts';
import { strictnessOf } from './settings.ts';

/** A .NET project, and the files from which projects inherit. */
export const msbuild: Language = { facts: { syntaxFaults, dependencies, lintRules, strictness } };

const COMPILER = {
  TreatWarningsAsErrors: { strict: true },
  Nullable: { strict: true },
  EnableNETAnalyzers: { strict: true },
  RunAnalyzers: { strict: true },
  EnforceCodeStyleInBuild: { strict: true },
};

function elementsOf(source: Source): Element[] {
  const all = (element: Element): Element[] => [element, ...element.children.flatMap(all)];
  return xmlElements(source).flatMap(all);
}

function dependencies(source: Source): Dependency[] {
  return elementsOf(source).flatMap(({ name: tag, attributes, children, line }): Dependency | [] => {
    const name = /^(?:Global)?Package(?:Reference|Version)$/.test(tag) && attributes.Include;
    if (!name) return [];
    // Without a version it refers to an entry of Directory.Packages.props.
    const hasVersion =
      attributes.Version ?? attributes.VersionOverride ?? children.some((child) => child.name === 'Version');
    if (!hasVersion) return { name, line, isAlias: true };
    return { name, line, use: { pattern: new RegExp(`Include="${literal(name)}"`, 'i') } };
  });
}

function lintRules(source: Source): LintRule[] {
  const isAside = /test|bench|sample/i.test(source.path);
  return elementsOf(source).flatMap(({ name: tag, text, line }) => {
    if (tag !== 'NoWarn' && tag !== 'WarningsNotAsErrors') return [];
    const names = text.replace(/\$\(\w+\)/g, '').match(/\w+/g) ?? [];
    return names.map((name): LintRule => ({ name, level: 'off', line, isAside }));
  });
}

function strictness(source: Source): Strictness[] {
  const settings = elementsOf(source).filter(({ name }) => name in COMPILER);
  return strictnessOf(
    settings.map(({ name, text, line }) => entry([name], text === 'enable' ? true : text, line)),
    COMPILER,
  );
}
