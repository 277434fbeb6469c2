import { isAbsolute, join, relative, sep } from 'node:path';
import type { NapiResolveOptions, ResolverFactory } from 'oxc-resolver';
import { lazy } from '../core/lazy.ts';
import { loadOxcAddon } from './oxc-addon.ts';

const binding = lazy(() => loadOxcAddon<{ ResolverFactory: typeof ResolverFactory }>('resolver'));

/** oxc-resolver, with paths that are relative to a root. One that lies outside it starts with `..`. */
export function oxcResolver(root: string, options: NapiResolveOptions) {
  const factory = lazy(() => new (binding().ResolverFactory)(options));
  const inRoot = (path: string) => {
    const within = relative(root, path);
    return isAbsolute(within) ? '..' : within.replaceAll(sep, '/');
  };
  return {
    resolve(importer: string, specifier: string): { path?: string; isBuiltin: boolean; error?: string } {
      const { path, builtin, error } = factory().resolveFileSync(join(root, importer), specifier);
      return { path: path && inRoot(path), isBuiltin: Boolean(builtin), error };
    },
    /** The compiler's settings for a file, inherited ones included. */
    settingsFor(importer: string) {
      const { paths = {}, ...rest } = factory().findTsconfigSync(join(root, importer))?.tsconfig.compilerOptions ?? {};
      return {
        ...rest,
        paths: Object.entries(paths).map(([pattern, targets]) => ({ pattern, targets: targets.map(inRoot) })),
      };
    },
  };
}
