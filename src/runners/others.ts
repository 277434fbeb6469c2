import type { Runner } from './runner.ts';

/** Runners of which only the command is known. */
export const others: Runner = {
  command: /^(?:(?:tap|borp|jasmine|karma|tsd|tox|nox) |ng test\b)/,
};

/** Task runners and scripts, whose names say that they run tests. */
export const tasks: Runner = {
  command:
    /^(?:npm|pnpm|yarn|bun|turbo|nx|lerna|make|just|task|mise) (?:.* )?(?:test[\w:-]*|[\w-]+[:-]tests?|t|coverage|vitest(?! bench )|jest|mocha) |^(?:run[-_]?)?tests? $|^deno task test/,
  ambiguousFlags: { update: /^(?:-u|--update)$/, pick: /^--(?:testNamePattern|grep)=/ },
};

/** With c8, which has the same settings. */
export const nyc: Runner = {
  flags: { floor: /^--(?:lines|branches|functions|statements)=/ },
  settings: { floor: /^(?:lines|branches|functions|statements|100)$/ },
};
