import type { Runner } from './runner.ts';

/** Linters and type checkers. Their commands are read as a test runner's are. */
export const checker = {
  command:
    /^(?:(?:vue-)?tsc|tsgo|svelte-check|eslint|oxlint|stylelint|xo|standard|biome (?:check|lint|ci)|(?:next|ng|deno) lint|deno check|ruff(?! format)|flake8|pylint|mypy|(?:based)?pyright|ty check|pre-commit run|lint-staged|golangci-lint(?! fmt)|staticcheck|go vet|cargo clippy|shellcheck) /,
  flags: { off: /^--(?:exit-zero|noCheck|issues-exit-code=0|fail-under=0)$/ },
  // Here `skip` leaves out rules, and `retries` is the number of warnings that pass.
  ambiguousFlags: {
    skip: /^--rule=.*(?:off|: ?0)|^(?:--(?:extend-)?ignore|--disable(?:-error-code)?|--skip|-D)=[A-Za-z]|^--(?:strict|noImplicitAny|strictNullChecks)=false$/,
    retries: /^--max-warnings=/,
  },
} satisfies Runner;

/** A script or task that is named after one, and an action that runs one. */
export const CHECK_NAME =
  /(?:^|[ :_/-])(?:(?:es)?lint|type-?checks?|check[:-]types|types|tsc|mypy|pyright|ruff|vet|clippy|checkstyle|spotbugs)(?:$|[ :_-])/;
