import type { Layout } from '../outline.ts';

export const layout: Layout = {
  prose: /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|`[^`]*`?/,
  unitOf(line) {
    const name = /^(?:func (?:\([^)]*\) )?|var |const )(\w+)/.exec(line)?.[1];
    return name ? { name } : undefined;
  },
};
