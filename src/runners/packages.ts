const NESTED_MANIFEST =
  /^(.+\/)(?:package\.json|deno\.jsonc?|pyproject\.toml|setup\.py|go\.mod|pom\.xml|build\.gradle(?:\.kts)?)$/;

/** The tests that are in no package further down, which would have a run of its own. */
export function outsidePackages(tests: readonly string[], files: readonly string[]): string[] {
  const packages = files.flatMap((file) => NESTED_MANIFEST.exec(file)?.[1] ?? []);
  return tests.filter((test) => !packages.some((folder) => test.startsWith(folder)));
}
