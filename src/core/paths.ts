// Paths as git spells them: relative to the root, which is the empty path, and with forward slashes.

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Resolves `.` and `..`. The result starts with `..` if it lies outside the root. */
export function joinPath(...paths: string[]): string {
  const parts: string[] = [];
  for (const part of paths.join('/').split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** The folders that hold a path, from its own up to the root. */
export function foldersAbove(path: string): string[] {
  return path ? [folderOf(path), ...foldersAbove(folderOf(path))] : [];
}
