import picomatch from 'picomatch/posix.js';

const compiled = new WeakMap<readonly string[], (path: string) => boolean>();

/** Whether a repository-relative path matches any of the globs. A folder's name covers what is in it. */
export function matchesAny(globs: readonly string[], path: string): boolean {
  if (globs.length === 0) return false;
  let matches = compiled.get(globs);
  if (!matches) {
    const trimmed = globs.map((glob) => glob.replace(/\/$/, ''));
    matches = picomatch([...trimmed, ...trimmed.map((glob) => `${glob}/**`)], { dot: true });
    compiled.set(globs, matches);
  }
  return matches(path);
}
