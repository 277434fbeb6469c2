import { cutFailure, type Failure, firstOf, placeIn, sections } from './output.ts';
import type { Runner } from './runner.ts';

export const pytest: Runner = {
  command: /^py\.?test /,
  flags: {
    off: /^--(?:collect-?only|co|setup-only|setup-plan|suppress-tests-failed-exit-code)$/,
    update: /^--(?:snapshot-update|force-regen|regen-all|inline-snapshot=.*fix.*)$/,
    exclude: /^--(?:ignore|ignore-glob|deselect)=/,
    skip: /^-[km]=.*\bnot /,
    pick: /^--(?:lf|last-failed|testmon|picked)$/,
    floor: /^--(?:cov-)?fail-under=/,
    retries: /^--reruns=/,
  },
  // The other -m is Python's own.
  ambiguousFlags: { pick: /^-k=|^-m=(?!pytest|coverage)/ },
  takesFolders: /py\.?test$/,
  files: /\.py$/,
  settings: {
    exclude: /(?<=pytest\.(?:ini_options\.)?)norecursedirs$/,
    root: /(?<=pytest\.(?:ini_options\.)?)testpaths$/,
    include: /(?<=pytest\.(?:ini_options\.)?)python_files$/,
    pick: /(?<=pytest\.(?:ini_options\.)?)python_(?:functions|classes)$/,
    floor: /(?<=report\.)fail_under$/,
  },
  output: {
    passed: /^(?:=+ )?\d+ passed\b.* in [\d.]+s\b/m,
    failed:
      /^(?:=+ )?(?:\d+ \w+, )*\d+ (?:failed|errors?)\b.* in [\d.]+s\b|^(?:FAILED|ERROR) \S+\.py(?:::|$| - )|^\S+\.py::.* (?:FAILED|ERROR)\b|^=+ (?:FAILURES|ERRORS) =+$/m,
    broken: /^ImportError while loading conftest/m,
    started: /^=+ (?:test session starts|no tests ran|\d+ (?:deselected|skipped))\b/m,
    count: /^(?:=+ )?((?:\d+ \w+, )*\d+ (?:failed|errors?)\b.*) in [\d.]+s\b/m,
    failures,
  },
};

const HEADING =
  /^_+ (?:ERROR at \w+ of )?(?<title>[^\s_].*?) _+$|^=+ (?:warnings summary|short test summary|PASSES).*/gm;
const SUMMARY = /^(?:FAILED|ERROR) (?<file>\S+\.py)::(?<id>[^\s[]+)(?:\[.*?\])?(?: - (?<cause>.*))?$/gm;
const VERBOSE = /^(?<file>\S+\.py)::(?<id>[^\s[]+).* (?:FAILED|ERROR)\b/gm;
const FRAME = /^(?<file>\S*test\S*\.py):(?<line>\d+): (?!\w*Warning)/m;

function failures(text: string): Failure[] {
  const reported = sections(text, HEADING).flatMap(({ groups: { title }, below }) => {
    if (!title || /^coverage: /.test(title)) return [];
    const name = title.replace(/\[.*/, '').replaceAll('.', ' > ');
    const isOfFile = title.startsWith('ERROR collecting');
    return { name, heading: title, ...placeIn(below, FRAME), cause: firstOf(below, /^E +(.+)/m), isOfFile };
  });
  const listed = [...sections(text, SUMMARY), ...sections(text, VERBOSE)].map(
    ({ groups: { file, id = '', cause } }) => ({
      name: id.replaceAll('::', ' > '),
      file,
      heading: `${file}::${id}`,
      cause,
    }),
  );
  const cut = listed.length > 0 ? [] : cutFailure(text, HEADING, FRAME);
  return [...reported, ...listed, ...cut];
}
