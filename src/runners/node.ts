import { type Failure, FIRST_LINE, firstOf, placeIn, sections } from './output.ts';
import type { Runner } from './runner.ts';

export const node: Runner = {
  command: /^(?:node|tsx) (?:.* )?--test /,
  flags: {
    update: /^--test-update-snapshots$/,
    skip: /^--test-skip-pattern=/,
    pick: /^--test-(?:only$|name-pattern=|shard=)/,
    floor: /^--test-coverage-(?:lines|branches|functions)=/,
  },
  output: {
    passed: /^[#ℹ] pass +[1-9]\d*\n[#ℹ] fail +0$/m,
    failed:
      /^[#ℹ] (?:fail|cancelled) +[1-9]|^✖ failing tests:|^test at \S+:\d+:\d+\n✖|^ *not ok \d+ (?!.*# (?:TODO|SKIP))/m,
    started: /^TAP version \d|^[#ℹ] duration_ms /m,
    count: /^[#ℹ] (fail \d+)$/m,
    failures,
  },
};

const SPEC = /^test at (?<file>.+):(?<line>\d+):\d+\n✖ (?<name>.+?)(?: \([\d.]+ms\))?$/gm;
const TAP = /^ *(?<not>not )?ok \d+ (?:- )?(?<name>.+)/gm;

function failures(text: string): Failure[] {
  const spec = sections(text, SPEC).map(({ groups: { file, line, name = '' }, below }) => ({
    name,
    file,
    line: Number(line),
    heading: `✖ ${name}`,
    cause: firstOf(below, /(\S.*:)\n *\n +(\S.*)/, FIRST_LINE),
  }));
  const tap = sections(text, TAP).flatMap(({ heading, groups: { not, name = '' }, below }) => {
    if (!not || /# (?:TODO|SKIP)/.test(name) || below.includes("failureType: 'subtestsFailed'")) return [];
    const place = placeIn(below, /^ +location: '(?:file:\/\/)?(?<file>.+):(?<line>\d+):\d+'/m);
    const cause = firstOf(below, /^ +error: \|-\n +(.*:)\n *\n +(\S.*)/m, /^ +error: (?:\|-\s+)?(.+)/m);
    return { name: name.replaceAll('\\#', '#'), heading, ...place, cause };
  });
  // A file that does not load is reported as a test of its name.
  return [...spec, ...tap].map((failure) => ({ ...failure, isOfFile: failure.file?.endsWith(failure.name) }));
}
