import { groupBy } from '../core/collections.ts';
import { type Failure, firstOf, placeIn, sections } from './output.ts';
import type { Runner } from './runner.ts';

export const go: Runner = {
  command: /^(?:go test (?!(?:.* )?-c )|gotestsum |ginkgo )/,
  flags: { skip: /^-(?:test\.)?skip=/, pick: /^-(?:test\.)?run=/, retries: /^--(?:rerun-fails|flake-attempts)=/ },
  ambiguousFlags: {
    off: /^-list=|^-count=0$|^--?dry-run$/,
    update: /^-update$/,
    skip: /^--?(?:ginkgo\.)?skip(?:-package|-file)?=/,
    pick: /^-short$|^--?(?:ginkgo\.)?(?:focus(?:-file)?|label-filter)=/,
  },
  takesFolders: /^(?:test|gotestsum)$/,
  files: /\.go$/,
  output: {
    passed: /^ok {2}\s+\S+\s+(?:[\d.]+s|\(cached\))(?!.*no tests to run)|^ *--- PASS: |^DONE [1-9]\d* tests?\b/m,
    failed:
      /^ *--- FAIL: |^FAIL(?:$|\s+\S+\s+(?:[\d.]+s$|\[))|^=== FAIL: |^DONE \d+ tests.* \d+ (?:failure|error)|^panic: test timed out/m,
    broken: /^# \S+.*\n(?:vet: )?\S+\.go:\d+:\d+: /m,
    started: /^=== RUN |^ok {2}\t|\t\[no test files\]/m,
    hasSplitVerdict: true,
    count: /^DONE (\d+ tests.*) in |^(FAIL\t\S+)/m,
    failures,
  },
};

/** What is logged belongs to the test that was named last. */
const HEADING =
  /^ *(?:===|---) (?<event>RUN|CONT|NAME|PAUSE|PASS|SKIP|FAIL):? +(?:\S+ (?=\S+ \())?(?<id>\S+).*|^(?:ok|FAIL)\b.*/gm;
const LOGGED = /^ +(?<file>\S+_test\.go):(?<line>\d+): ?(?<message>.*)/gm;
const PANIC_FRAME = /^\t(?<file>\S+_test\.go):(?<line>\d+)/m;
const BUILD_ERROR = /^(?:vet: )?(?<place>\S+\.go:\d+:\d+): (?<cause>.+)/gm;

function failures(text: string): Failure[] {
  const all = sections(text, HEADING);
  const logs = groupBy(all, ({ groups }) => groups.id);
  const ids = new Set(all.flatMap(({ groups: { event, id } }) => (event === 'FAIL' && id ? id : [])));
  const parents = new Set([...ids].map((id) => id.slice(0, Math.max(0, id.lastIndexOf('/')))));
  const tests = [...ids].flatMap((id) => {
    const detail = detailIn((logs.get(id) ?? []).map(({ below }) => below).join(''));
    // A test fails with its subtests, and that is no failure of its own.
    return parents.has(id) && !detail.file
      ? []
      : { name: id.replaceAll('/', ' > '), heading: `--- FAIL: ${id}`, ...detail };
  });
  // Unless it is verbose, Go prints only the logs of tests that fail.
  const cut = /^=== RUN|--- PASS/m.test(text) ? {} : detailIn(all[0]?.above ?? '');
  const files = sections(text, BUILD_ERROR).map(({ groups: { place = '', cause } }) => ({
    name: place,
    heading: place,
    cause,
    isOfFile: true,
  }));
  return [...tests, ...(cut.file ? [{ name: '', heading: `${cut.file}:${cut.line}`, ...cut }] : []), ...files];
}

function detailIn(log: string): Pick<Failure, 'file' | 'line' | 'cause'> {
  const panic = firstOf(log, /^(panic: .*)/m);
  const last = sections(log, LOGGED).at(-1);
  if (panic || !last) return { ...placeIn(log, PANIC_FRAME), cause: panic };
  const { file, line, message } = last.groups;
  // Testify leaves the first line empty.
  return {
    file,
    line: Number(line),
    cause: message || firstOf(last.below, /\tError: +\t(.*)(?:\n.*(expected.*)\n.*(actual.*))?/),
  };
}
