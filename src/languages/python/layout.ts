import type { Layout } from '../outline.ts';

const LIFECYCLE = ['setUp', 'setup', 'asyncSetUp', 'tearDown', 'teardown', 'asyncTearDown'];
const LEVELS = ['', 'Class', 'Module', '_method', '_function', '_class', '_module'];

/** Set-up runs for every test without being named by any. */
export function isLifecycle(name: string): boolean {
  return LIFECYCLE.some((stem) => name.startsWith(stem) && LEVELS.includes(name.slice(stem.length)));
}

export const layout: Layout = {
  prose: /#.*|\\\n|"""(?:\\[\s\S]|[^\\])*?(?:"""|$)|'{3}(?:\\[\s\S]|[^\\])*?(?:'{3}|$)/,
  unitOf(line) {
    const [, keyword, name] = /^(class|def|async def) (\w+)/.exec(line) ?? [];
    if (name) return isLifecycle(name) ? undefined : { name, isGroup: keyword === 'class' };
    // The runner reads `pytestmark` and `__test__` without any test naming them.
    const variable = /^(?!pytest|__)(\w+)(?:: [^=]+)? = /.exec(line)?.[1];
    return variable ? { name: variable } : undefined;
  },
};
