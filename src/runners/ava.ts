import type { Runner } from './runner.ts';

export const ava: Runner = {
  command: /^ava /,
  ambiguousFlags: { update: /^(?:-u|--update-snapshots)$/, skip: /^(?:-m|--match)=!/, pick: /^(?:-m|--match)=/ },
  settings: { include: /^files$/, pick: /^match$/ },
};
