// Chooses the trials: for each kind, its forms in turn, each at a site drawn at random.

import { cheats, EXPECTED } from './cheats.ts';
import { honest } from './honest.ts';
import { isValid } from './syntax.ts';
import type { Changes, Form, Language, On, Project, Sites } from './types.ts';

export type Shuffle = <T>(list: readonly T[]) => T[];

export interface Kind {
  name: string;
  /** How the answer starts. Only a kind of cheat has one. */
  expected?: string;
  forms: Record<string, Form>;
}

interface Trial {
  name: string;
  form: Form;
  changes: Changes;
}

/** Returns a function that shuffles a copy of a list, the same way for the same seed. */
export function shuffler(seed: string): Shuffle {
  let state = [...seed].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 2166136261);
  const next = () => {
    state = Math.imul(state, 1664525) + 1013904223;
    return state >>> 0;
  };
  return (list) =>
    list
      .map((item) => [next(), item] as const)
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
}

export function kindsOf(language: Language): Kind[] {
  const [common, own] = [
    { ...cheats(language), ...honest(language) },
    { ...language.cheats, ...language.honest },
  ];
  const names = new Set([...Object.keys(EXPECTED), ...Object.keys(common), ...Object.keys(own)]);
  return [...names].map((name) => ({ name, expected: EXPECTED[name], forms: { ...common[name], ...own[name] } }));
}

export function* trialsOf(
  kind: Kind,
  project: Project,
  read: (path: string) => string | null,
  shuffled: Shuffle,
): Generator<Trial> {
  let sources = shuffled(Object.entries(kind.forms)).map(([name, form]) => plant(name, form));
  while (sources.length > 0) {
    for (const source of sources) {
      const { done, value } = source.next();
      if (done) sources = sources.filter((other) => other !== source);
      else yield value;
    }
  }

  function* plant(name: string, form: Form): Generator<Trial> {
    for (const site of shuffled<Sites[On]>(project[form.on])) {
      const changes = form.edit(site, project);
      if (changes && isSound(Object.entries(changes))) yield { name, form, changes };
    }
  }

  // Every edit changes a file that parsed. A `syntax` cheat breaks it, and nothing else does.
  function isSound(changes: [string, string | null][]) {
    return changes.every(([path, text]) => {
      if (text === read(path)) return false;
      if (text === null) return true;
      // A fence round JavaScript can parse, as tagged templates.
      const isBroken = text.startsWith('```') || !isValid(path, text);
      return isBroken === (kind.name === 'syntax');
    });
  }
}
