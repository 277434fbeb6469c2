import type Picomatch from 'picomatch';

const compiled = new WeakMap<readonly string[], (path: string) => boolean>();

/** Whether a repository-relative path matches any of the globs. A folder's name covers what is in it. */
export function matchesAny(globs: readonly string[], path: string): boolean {
  if (globs.length === 0) return false;
  const matches = compiled.get(globs) ?? compile(globs);
  compiled.set(globs, matches);
  return matches(path);
}

function compile(globs: readonly string[]): (path: string) => boolean {
  const places = globs.map((glob) => `${glob.replace(/^\.\/|\/(\*\*)?$/g, '')}/`);
  if (!/[*?[{(\\!]/.test(places.join())) return (path) => places.some((place) => `${path}/`.startsWith(place));
  // Loaded here, as a chunk of its own, because most globs only name a file or a folder.
  const picomatch: typeof Picomatch = require('picomatch/posix.js');
  // Round brackets are part of a folder's name, as in `app/(shop)`, unless they belong to an extglob.
  const literal = globs.map((glob) => glob.replace(/\/$/, '').replace(/(?<![@?!+*\\])\(([^()]*)\)/g, '\\($1\\)'));
  return picomatch(
    literal.flatMap((glob) => (glob.endsWith('**') ? glob : [glob, `${glob}/**`])),
    { dot: true },
  );
}
