import type { Dependency } from '../../core/facts/tooling.ts';
import { markerFaults } from '../code/markers.ts';
import type { Language, Source } from '../language.ts';
import { literal } from './formats/entry.ts';

export const goMod: Language = { facts: { syntaxFaults: markerFaults, dependencies } };

function dependencies({ text }: Source): Dependency[] {
  const local = new Set([...text.matchAll(/(\S+)(?: v\S+)? +=> +\.\.?(?:\/|$)/gm)].map((match) => match[1]));
  let block: string | undefined;
  return text.split('\n').flatMap((content, index) => {
    if (/^\s*(?:\)|\w+\s*\()/.test(content)) block = /\w+(?=\s*\()/.exec(content)?.[0];
    const [, directive = block, module] = /^\s*(?:([a-z]+)\s+)?"?([^\s"]+)"?\s+v\d/.exec(content) ?? [];
    if (directive !== 'require' || !module || local.has(module) || /\/\/ indirect/.test(content)) return [];
    const signature = new RegExp(`^module\\s+${literal(module)}\\s*$`, 'm');
    const use = { pattern: new RegExp(`\\s${literal(module)} v\\S+$`, 'm') };
    // A major version is part of the path.
    return { name: module.replace(/[./]v\d+$/, ''), line: index + 1, signature, use };
  });
}
