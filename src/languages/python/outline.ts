import type { Layout } from '../outline.ts';

const LIFECYCLE = ['setUp', 'setup', 'asyncSetUp', 'tearDown', 'teardown', 'asyncTearDown'];
const LEVELS = ['', 'Class', 'Module', '_method', '_function', '_class', '_module'];

/** Set-up runs for every test without being named by any. */
export function isLifecycle(name: string): boolean {
  return LIFECYCLE.some((stem) => name.startsWith(stem) && LEVELS.includes(name.slice(stem.length)));
}

export const layout: Layout = {
  longQuotes: ['"""', "'''"],
  unitOf(line) {
    const [, keyword, name] = /^(class|def|async def) (\w+)/.exec(line) ?? [];
    return name && !isLifecycle(name) ? { name, isGroup: keyword === 'class' } : undefined;
  },
};
